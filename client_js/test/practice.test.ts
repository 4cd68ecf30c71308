import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { nextDeal, practiceSeeds } from "../src/practice/deals.ts";
import { openPractice } from "../src/practice/play.ts";
import { SavedGame } from "../src/practice/saved-game.ts";
import { StoredGame } from "../src/practice/stored-game.ts";
import { PAUSE_MS, practiceTransport } from "../src/practice/transport.ts";
import { dealSeed } from "../src/rules/index.ts";
import { Session } from "../src/session/index.ts";
import { fakeEnvironment, NO_MODES } from "./fakes.ts";
import EXPECTED from "./practice-expected.json" with { type: "json" };

const GAME = { race: "one", variant: "rainbow", seed: "1", moves: [] };
const answered = () => new Promise(setImmediate);

/** A bare channel, and what the transport has stored. */
async function connect(context, game = GAME) {
  const heard = [];
  const stored = [];
  const transport = practiceTransport(game, (moves) => stored.push(moves));
  const channel = transport({ opened() {}, receive: (message) => heard.push(message) });
  context.after(channel.close);
  async function ask(request) {
    channel.send(request);
    assert.deepEqual(heard, [], "It answered within the call.");
    await answered();
    return heard.splice(0);
  }
  const move = (n, move, race = "one") => ask({ type: "move", race, n, move });
  return { channel, heard, stored, ask, move };
}

for (const [variant, { decks, wins, wanders }] of Object.entries(EXPECTED)) {
  test(`every listed ${variant} deal is the one that the engine proved`, () => {
    const cards = practiceSeeds(variant).flatMap((seed) => {
      const { base, reserve, tableau, stock } = dealSeed(variant, seed);
      return [...reserve, ...tableau, ...stock].toSpliced(
        variant === "rainbow-fan" ? 17 : 13,
        0,
        base,
      );
    });
    assert.equal(createHash("sha256").update(cards.join(" ")).digest("hex"), decks);
  });

  test(`a whole session wins ${variant} on the transport, as it would on a server`, async (context) => {
    for (const [seed, line] of Object.entries(wins)) {
      const { environment, wait } = fakeEnvironment(context);
      const transport = practiceTransport({ race: "one", variant, seed, moves: [] }, () => {});
      environment.addressBar.show({ code: "one", role: "racer" });
      const session = new Session({ ...environment, transport }, NO_MODES);
      session.start();
      await answered();
      const race = session.races.current;
      for (const move of ["d", "undo", "d", "restart", ...line.split(" ")]) {
        if (race.over) break;
        assert.equal(race.play.move(move), null);
        wait(100);
        await answered();
      }
      const { status, best, restarts, rating_change } = race.seat;
      assert.deepEqual([status, best, restarts, rating_change], ["finished", 52, 1, null]);
      session.connection.close();
    }
  });

  test(`a ${variant} game is called stuck only when the engine says so`, () => {
    let [found, missed] = [0, 0];
    for (const { seed, moves, stuck } of wanders) {
      const game = new StoredGame(variant, seed);
      for (const [index, move] of moves.split(" ").entries()) {
        assert.equal(game.play(move), null);
        if (stuck[index] === "0") assert.equal(game.stuck, false, `${seed} after ${index + 1}`);
        else if (game.stuck) found++;
        else missed++;
      }
    }
    assert.ok(found > missed, `${found} found, ${missed} missed`);
  });
}

test("a move is stored once, and a wrong one is refused and followed by the board", async (context) => {
  const { move, stored, ask } = await connect(context);
  const [ack] = await move(1, "d");
  assert.deepEqual([ack.type, ack.n, ack.board.stock], ["ack", 1, 33]);
  assert.deepEqual(await move(1, "d"), [ack]);
  for (const [request, code] of [
    [[1, "undo"], "out_of_order"],
    [[3, "d"], "out_of_order"],
    [[2, "t1>t1"], "illegal_move"],
    [[2, "d", "another"], "not_racing"],
  ]) {
    const [error, board] = await move(...request);
    assert.deepEqual([error.code, error.n, board.moves], [code, request[0], ["d"]]);
  }
  assert.deepEqual(stored, [["d"]]);
  const [refusal] = await ask({ type: "hint", race: "one" });
  assert.deepEqual([refusal.code, refusal.about], ["not_allowed", "hint"]);
});

test("a game taken up again has the cards seen before a restart, and no others", async (context) => {
  const { ask } = await connect(context, { ...GAME, moves: ["d", "d", "restart"] });
  const [room, { n, deal, seen }] = await ask({ type: "join", room: "one" });
  const { stock, reserve } = dealSeed("rainbow", "1");
  assert.deepEqual([room.phase, n, seen.length], ["racing", 3, 8]);
  assert.deepEqual(deal.stock.filter(Boolean), stock.slice(0, 2));
  assert.deepEqual(deal.reserve.filter(Boolean), reserve.slice(-1));
});

test("a closed channel hears nothing, and plays nothing", async (context) => {
  const { channel, heard, stored, move } = await connect(context);
  channel.send({ type: "ping", sent: 1 });
  channel.close();
  await move(1, "d");
  assert.deepEqual([heard, stored], [[], []]);
});

test("the table is told of a dead end once the player pauses", async (context) => {
  const { wait } = fakeEnvironment(context);
  const { seed, moves, stuck } = EXPECTED.rainbow.wanders.find((it) => it.stuck.endsWith("1"));
  const game = { ...GAME, seed, moves: moves.split(" ").slice(0, stuck.length) };
  const { play, close } = openPractice(game, () => {});
  await answered();
  assert.equal(play.stuck, false);
  wait(PAUSE_MS);
  assert.equal(play.stuck, true);
  play.restart();
  assert.equal(play.stuck, false);
  close();
});

test("no deal comes twice until all have come, whatever the storage held", (context) => {
  const { storage } = fakeEnvironment(context, { "dealt.canfield": "nonsense" }).environment;
  const all = practiceSeeds("canfield");
  const games = [...all, "once more"].map(() => nextDeal(storage, "canfield"));
  assert.deepEqual(
    games.map(({ seed }) => seed),
    [...new Set(all), all[0]],
  );
  assert.equal(new Set(games.map(({ race }) => race)).size, games.length);
});

test("each tab reloads into its own game, and a new one into the latest", (context) => {
  const { storage } = fakeEnvironment(context).environment;
  const tab = (kept = undefined) =>
    new SavedGame(storage, { read: () => kept, write: (game) => (kept = game) });
  const after = (...moves) => ({ ...GAME, moves });
  const [first, second] = [tab(), tab()];
  first.write(after("d"));
  second.write(after("d", "d"));
  assert.deepEqual(first.read(), after("d", "d"));
  first.write(after("d", "undo"));
  assert.deepEqual([second.read(), tab().read()], [after("d", "d"), after("d", "undo")]);

  const damaged = [{ ...GAME, variant: "spider" }, { ...GAME, moves: [1] }, { moves: [] }, 7, null];
  for (const text of ["{", ...damaged.map((it) => JSON.stringify(it))]) {
    storage.set("offline", text);
    assert.deepEqual([tab().read(), second.read()], [null, after("d", "d")]);
  }
});
