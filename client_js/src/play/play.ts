import type { Board, KnownDeal } from "../protocol/index.ts";
import { advance, type Game, newGame } from "../rules/game.ts";
import {
  boardOf,
  type Deal,
  dealOf,
  learn,
  type Position,
  scoreOf,
  UNSEEN,
} from "../rules/position.ts";
import { canFinish, type IllegalReason } from "../rules/rules.ts";
import { variantNamed } from "../rules/variants.ts";
import { Outbox } from "./outbox.ts";

export type PlayRequest =
  { type: "move"; race: string; n: number; move: string } | { type: "hint"; race: string };

type Maybe<T> = T | null | undefined;

export type PlayMessage =
  | { type: "board"; race: string; moves?: Maybe<string[]>; deal?: Maybe<KnownDeal> }
  | { type: "ack"; race: string; n: number; board: Board }
  | { type: "error"; code: string; message: string; race?: Maybe<string>; n?: Maybe<number> }
  | { type: "stuck"; race: string; n: number }
  | { type: "hint"; race: string; n: number; move: string | null };

export interface PlayOptions {
  race: string;
  variant: string;
  undo: boolean;
  send: (request: PlayRequest) => void;
}

/** These say nothing against the move itself, so it is kept and sent again. */
const PASSING_ERRORS = ["unavailable", "too_fast", "out_of_order"];

/**
 * One racer's game in one race. A move is played here at once and sent; the server's answers add
 * the faces of cards turned for the first time, and overrule the prediction if they differ.
 */
export class Play {
  readonly race: string;
  readonly variant: string;
  readonly allowsUndo: boolean;
  /** Null until the first board arrives. */
  deal: Deal | null = null;
  /** The server's suggestion for the position now showing; its move is null if it has none. */
  hint: { move: string | null } | null = null;
  /** Why the server took a move back. The next move clears it. */
  overruled: IllegalReason | null = null;

  private readonly send: PlayOptions["send"];
  private readonly outbox: Outbox;
  private readonly listeners = new Set<() => void>();
  private readonly deadEnds = new WeakSet<Game>();
  /** The game after each move, from the deal at index 0. */
  private games: Game[] = [];
  /** Our moves before the server last overruled them. Some may have been on their way to it. */
  private abandoned: readonly string[] = [];
  private hintWanted = false;
  private closed = false;

  constructor({ race, variant, undo, send }: PlayOptions) {
    this.race = race;
    this.variant = variant;
    this.allowsUndo = undo;
    this.send = send;
    this.outbox = new Outbox((n, move) => send({ type: "move", race, n, move }));
  }

  get position(): Position | null {
    return this.games.at(-1)?.position ?? null;
  }

  get board(): Board | null {
    return this.deal && this.position && boardOf(this.deal, this.position);
  }

  get score(): number {
    return this.position ? scoreOf(this.position) : 1;
  }

  /** Every move so far, acknowledged or not. */
  get moves(): readonly string[] {
    return this.outbox.moves;
  }

  get unacknowledged(): number {
    return this.moves.length - this.outbox.acked;
  }

  /** Whether a card has been turned whose face the server has yet to send. */
  get awaitsFaces(): boolean {
    const { board } = this;
    return Boolean(
      board && [board.reserve_top, board.waste, board.tableau].flat(2).includes(UNSEEN),
    );
  }

  get canUndo(): boolean {
    return this.allowsUndo && this.score < 52 && Boolean(this.games.at(-1)?.before);
  }

  /** Whatever follows a dead end is one too, so the verdict holds steady while cards shuffle. */
  get stuck(): boolean {
    for (let game = this.games.at(-1) ?? null; game; game = game.before) {
      if (this.deadEnds.has(game)) return true;
    }
    return false;
  }

  /** Call `listener` after every change. Returns the way to stop. */
  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => {
      this.listeners.delete(listener);
    };
  }

  /** Play a move and send it. Returns why not, or null if it was played. */
  move(move: string): IllegalReason | null {
    const refusal = this.predict(move);
    if (refusal) return refusal;
    this.overruled = null;
    this.settle();
    return null;
  }

  undo(): void {
    this.move("undo");
  }

  restart(): void {
    this.move("restart");
  }

  askForHint(): void {
    this.hintWanted = true;
    this.settle();
  }

  receive(message: PlayMessage): void {
    if (this.closed || (message.race ?? this.race) !== this.race) return;
    switch (message.type) {
      case "board":
        if (message.deal && message.moves) this.adopt(message.deal, message.moves);
        break;
      case "ack":
        this.acknowledge(message.n, message.board);
        break;
      case "error":
        if (message.n) this.refused(message.n, message.code, message.message);
        break;
      case "stuck": {
        const game = this.games[message.n];
        if (game) this.deadEnds.add(game);
        break;
      }
      case "hint":
        if (message.n === this.moves.length) this.hint = { move: message.move };
    }
    this.settle();
  }

  /** Play goes on; its moves wait for the board that follows rejoining. */
  disconnected(): void {
    this.outbox.suspend();
  }

  close(): void {
    this.closed = true;
    this.outbox.suspend();
  }

  private predict(move: string): IllegalReason | null {
    const game = this.games.at(-1);
    if (this.closed || !this.deal || !game) return "The race is not on.";
    if (!this.allowsUndo && (move === "undo" || move === "restart")) {
      return "This game is played without undo or restart.";
    }
    const next = advance(this.deal, game, move);
    if (typeof next === "string") return next;
    this.games.push(next);
    this.hint = null;
    this.hintWanted = false;
    this.outbox.add(move);
    return null;
  }

  private settle(): void {
    // Without the check on `overruled`, a `finish` refused after time is up would repeat for ever.
    if (this.deal && this.position && !this.overruled && canFinish(this.deal, this.position)) {
      this.predict("finish");
    }
    // The server hints at the position it has stored, so the question waits for the acks.
    if (this.hintWanted && !this.unacknowledged) {
      this.hintWanted = false;
      this.send({ type: "hint", race: this.race });
    }
    for (const listener of [...this.listeners]) listener();
  }

  private acknowledge(n: number, board: Board): void {
    for (const move of this.abandoned.slice(this.moves.length, n)) this.predict(move);
    const game = this.games[n];
    const deal = this.deal && game && learn(this.deal, game.position, board);
    if (!deal) return;
    this.deal = deal;
    this.outbox.acknowledge(n);
  }

  private refused(n: number, code: string, reason: IllegalReason): void {
    if (n <= this.outbox.acked || n > this.moves.length) return;
    if (PASSING_ERRORS.includes(code)) {
      this.outbox.backOff();
      return;
    }
    this.outbox.withdraw(n);
    this.games.length = n;
    this.overruled = reason;
  }

  /** Take the server's moves as the truth, and keep our later ones if they carry on from them. */
  private adopt(known: KnownDeal, stored: string[]): void {
    const sent = dealOf(variantNamed(this.variant), known);
    const deal = {
      ...sent,
      faces: sent.faces.map((face, i) => face ?? this.deal?.faces[i] ?? null),
    };
    this.deal = deal;
    if (this.games.length && stored.every((move, index) => move === this.moves[index])) {
      this.outbox.reset([...this.moves], stored.length);
      return;
    }
    let game = newGame(deal);
    this.abandoned = this.moves;
    this.games = [game];
    for (const move of stored) {
      const next = advance(deal, game, move);
      if (typeof next === "string") throw new Error(`The stored move ${move} is refused: ${next}`);
      game = next;
      this.games.push(game);
    }
    this.hint = null;
    this.outbox.reset([...stored], stored.length);
  }
}
