/** Colyseus, checking each move with the client's rules and storing it before its ack. */

import { randomBytes } from "node:crypto";
import { defineRoom, defineServer, Room } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Redis } from "ioredis";
import { dealSeed } from "../../../client_js/src/rules/deal.ts";
import { advance, newGame } from "../../../client_js/src/rules/game.ts";
import { boardOf, dealOf, scoreOf } from "../../../client_js/src/rules/position.ts";
import { variantNamed } from "../../../client_js/src/rules/variants.ts";

const COUNTDOWN_MS = 3000;
const [port, redisUrl] = process.argv.slice(2);
const store = new Redis(redisUrl, { enableAutoPipelining: true });

class Race extends Room {
  race = randomBytes(8).toString("hex");
  phase = "lobby";
  racers = [];

  onCreate({ settings }) {
    // No state is synchronised, so a room need seldom wake. With null it would tick at 60 Hz.
    this.patchRate = 60_000;
    this.deal = dealOf(variantNamed("rainbow"), dealSeed("rainbow", settings.seed));
    this.onMessage("ready", (client) => this.ready(client));
    this.onMessage("move", (client, request) => this.move(client, request));
  }

  onJoin(client, { role }) {
    if (role !== "racer") return client.send("room", this.summary());
    const game = newGame(this.deal);
    client.userData = { player: client.sessionId, ready: false, n: 0, best: 1, game };
    this.racers.push(client);
    this.broadcast("room", this.summary());
  }

  ready(client) {
    client.userData.ready = true;
    if (this.racers.filter((racer) => racer.userData.ready).length === 2) {
      this.phase = "countdown";
      setTimeout(() => this.begin(), COUNTDOWN_MS);
    }
    this.broadcast("room", this.summary());
  }

  begin() {
    this.phase = "racing";
    this.broadcast("room", this.summary());
    for (const racer of this.racers) {
      const { player, n, game } = racer.userData;
      racer.send("board", { race: this.race, player, n, board: boardOf(this.deal, game.position) });
    }
  }

  async move(client, { race, n, move }) {
    const seat = client.userData;
    const inOrder = this.phase === "racing" && race === this.race && n === seat?.n + 1;
    const game = inOrder ? advance(this.deal, seat.game, move) : "That move is out of order.";
    if (typeof game === "string") return client.send("error", { message: game });
    const { player, game: before } = seat;
    const score = scoreOf(game.position);
    seat.game = game;
    seat.n = n;
    seat.best = Math.max(seat.best, score);
    const ended = score === 52 && this.summary().seats.every((other) => other.score === 52);

    await store.xadd(`race:${race}`, "*", player, move);

    const board = boardOf(this.deal, game.position);
    client.send("ack", { race, n, board });
    if (score !== scoreOf(before.position) || board.reserve !== before.position.piles.r.length) {
      const progress = { race, player, score, best: seat.best, reserve: board.reserve };
      this.broadcast("progress", progress, { except: client });
    }
    if (this.clients.length > this.racers.length) {
      this.broadcast("board", { race, player, n, board, move }, { except: this.racers });
    }
    if (ended) {
      this.phase = "over";
      await store.set(`result:${race}`, JSON.stringify(this.summary()));
      this.broadcast("room", this.summary());
    }
  }

  summary() {
    const seats = this.racers.map(({ userData: { player, ready, game } }) => ({
      player,
      ready,
      score: scoreOf(game.position),
    }));
    return { code: this.roomId, phase: this.phase, race: this.race, seats };
  }
}

await defineServer({
  greet: false,
  // As seldom as Rainbow Race pings. The default of 3 s would cost Colyseus more.
  transport: new WebSocketTransport({ pingInterval: 15_000 }),
  rooms: { race: defineRoom(Race) },
}).listen(Number(port), "127.0.0.1");
