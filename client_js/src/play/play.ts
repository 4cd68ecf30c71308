import { batch } from "@preact/signals";
import { observable } from "../platform/observable.ts";
import type { Ack, Board, OwnBoard, VariantName } from "../protocol/index.ts";
import {
  advance,
  boardOf,
  canFinish,
  type Deal,
  dealOf,
  type Game,
  type IllegalReason,
  learn,
  newGame,
  type Position,
  scoreOf,
  UNSEEN,
  variantNamed,
} from "../rules/index.ts";
import { refusalText, t } from "../text/index.ts";
import { CardsAhead } from "./cards-ahead.ts";
import { countBeyond, startsWith } from "./move-lists.ts";
import type { PlayMessage, PlayOptions } from "./options.ts";
import { Outbox } from "./outbox.ts";

export type { Draft, PlayMessage, PlayOptions, PlayRequest } from "./options.ts";

/** These say nothing against the move itself, so it is kept and sent again. */
const PASSING_ERRORS = ["unavailable", "too_fast", "out_of_order"];

/**
 * One racer's game in one race. A move is played here at once and sent; the server's answers bring
 * the faces of cards, and overrule the prediction if they differ.
 */
export class Play {
  readonly race: string;
  readonly variant: VariantName;
  readonly allowsUndo: boolean;
  /** Null until the first board arrives. It has the faces of the cards seen, and no others. */
  @observable accessor deal: Deal | null = null;
  /** The server's suggestion for the position now showing; its move is null if it has none. */
  @observable accessor hint: { move: string | null } | null = null;
  /** Why the server took a move back. The next move clears it. */
  @observable accessor overruled: IllegalReason | null = null;
  /** The racer has said that they are done. The server is told once it has all of their moves. */
  @observable accessor stopping = false;

  private readonly outbox: Outbox;
  private readonly ahead = new CardsAhead();
  @observable private accessor deadEnds: ReadonlySet<Game> = new Set();
  /** The game after each move, from the deal at index 0. */
  @observable private accessor games: Game[] = [];
  /** Our moves before the server last overruled them. Some may have been on their way to it. */
  private abandoned: readonly string[] = [];
  /** The rest of an earlier page's moves. The first needs a face that only that page was sent. */
  private backlog: readonly string[] = [];
  private hintWanted = false;
  private stopSent = false;
  private closed = false;

  constructor(private readonly options: PlayOptions) {
    const { race, variant, undo, send } = options;
    this.race = race;
    this.variant = variant;
    this.allowsUndo = undo;
    this.outbox = new Outbox((n, move) => send({ type: "move", race, n, move }));
  }

  /** The winning move is on its way. It is the one move that is not shown until it is stored. */
  get finishing(): boolean {
    const last = this.games.at(-1);
    return Boolean(last && this.unacknowledged && scoreOf(last.position) === 52);
  }

  get position(): Position | null {
    return this.games.at(this.finishing ? -2 : -1)?.position ?? null;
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

  /** Play a move and send it. Returns why not, or null if it was played. */
  move(move: string): IllegalReason | null {
    return batch(() => {
      if (this.stopping) return t.rules.notOn;
      const refusal = this.backlog.length ? t.rules.stillTurning : this.predict(move);
      if (refusal) return refusal;
      this.overruled = null;
      this.settle();
      return null;
    });
  }

  undo(): void {
    this.move("undo");
  }

  restart(): void {
    this.move("restart");
  }

  stop(): void {
    this.stopping = true;
    this.options.draft.write({ stop: true });
    this.settle();
  }

  askForHint(): void {
    this.hintWanted = true;
    this.settle();
  }

  receive(message: PlayMessage): void {
    if (this.closed || (message.race ?? this.race) !== this.race) return;
    switch (message.type) {
      case "board":
        if ("deal" in message) this.adopt(message);
        break;
      case "ack":
        this.acknowledge(message);
        break;
      case "error":
        if (message.n) this.refused(message.n, message.code, refusalText(message));
        break;
      case "stuck": {
        const game = this.games[message.n];
        if (game) this.deadEnds = new Set(this.deadEnds).add(game);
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
    this.stopSent = false;
  }

  close(): void {
    this.closed = true;
    this.outbox.suspend();
  }

  private get intended(): readonly string[] {
    return [...this.moves, ...this.backlog];
  }

  /** `following` are moves that must stay in the draft behind this one. */
  private predict(move: string, following: readonly string[] = []): IllegalReason | null {
    const game = this.games.at(-1);
    if (this.closed || !this.deal || !game) return t.rules.notOn;
    if (!this.allowsUndo && (move === "undo" || move === "restart")) return t.rules.noUndo;
    const next = advance(this.deal, game, move);
    if (typeof next === "string") return next;
    this.deal = this.ahead.turnUp(this.deal, next.position);
    this.games = [...this.games, next];
    this.hint = null;
    this.hintWanted = false;
    this.options.draft.write({ moves: [...this.moves, move, ...following] });
    this.outbox.add(move);
    return null;
  }

  private settle(): void {
    if (this.deal && this.position) this.deal = this.ahead.turnUp(this.deal, this.position);
    if (this.backlog.length) this.playBacklog();
    // Without the check on `overruled`, a `finish` refused after time is up would repeat for ever.
    if (this.deal && this.position && !this.overruled && canFinish(this.deal, this.position)) {
      this.predict("finish");
    }
    const { draft, send } = this.options;
    const drafted = draft.read().moves.length;
    if (drafted && drafted <= this.outbox.acked) draft.write({ moves: [] });
    if (this.stopping && !this.stopSent && this.outbox.settled) {
      this.stopSent = true;
      send({ type: "stop", race: this.race });
    }
    // The server hints at the position it has stored, so the question waits for the acks.
    if (this.hintWanted && !this.unacknowledged) {
      this.hintWanted = false;
      send({ type: "hint", race: this.race });
    }
  }

  private playBacklog(): void {
    let refusal: IllegalReason | null = null;
    for (const move of this.backlog) {
      const following = this.backlog.slice(1);
      refusal = this.predict(move, following);
      if (refusal) break;
      this.backlog = following;
    }
    if (!refusal || (refusal === t.rules.stillTurning && this.unacknowledged)) return;
    this.options.lost(this.backlog.length);
    this.backlog = [];
    this.options.draft.write({ moves: this.moves });
  }

  private acknowledge({ n, board, ahead }: Ack): void {
    for (const move of this.abandoned.slice(this.moves.length, n)) this.predict(move);
    const game = this.games[n];
    const deal = this.deal && game && learn(this.deal, game.position, board);
    if (!deal) return;
    this.deal = deal;
    this.ahead.keep(game.position, ahead);
    this.outbox.acknowledge(n);
  }

  private refused(n: number, code: string, reason: IllegalReason): void {
    if (n <= this.outbox.acked || n > this.moves.length) return;
    if (PASSING_ERRORS.includes(code)) {
      this.outbox.backOff();
      return;
    }
    if (code === "not_racing") this.options.lost(this.intended.length - n + 1);
    this.backlog = [];
    this.outbox.withdraw(n);
    this.options.draft.write({ moves: this.moves });
    this.games = this.games.slice(0, n);
    this.overruled = reason;
  }

  /** Take the server's moves as the truth, and keep later ones if they carry on from them. */
  private adopt({ deal: known, moves: stored, ahead }: OwnBoard): void {
    const sent = dealOf(variantNamed(this.variant), known);
    const deal = {
      ...sent,
      faces: sent.faces.map((face, i) => face ?? this.deal?.faces[i] ?? null),
    };
    this.deal = deal;
    const { moves: own, unacknowledged } = this;
    const { draft, lost } = this.options;
    const { moves: drafted, stop } = draft.read();
    this.stopping ||= stop;
    // The draft has the latest moves made in this browser, whichever page made them.
    const resumed = startsWith(drafted, stored) && !startsWith(own, drafted);
    if (this.games.length && !resumed && startsWith(own, stored)) {
      this.outbox.reset([...own], stored.length);
    } else {
      this.replay(deal, stored);
    }
    const game = this.games[stored.length];
    if (game) this.ahead.keep(game.position, ahead);
    this.backlog = resumed ? drafted.slice(stored.length) : [];
    const { intended } = this;
    const ownLost = Math.min(unacknowledged, countBeyond(own, intended));
    const missing = Math.max(ownLost, countBeyond(drafted, intended));
    if (!missing) return;
    draft.write({ moves: intended });
    lost(missing);
  }

  private replay(deal: Deal, stored: string[]): void {
    let game = newGame(deal);
    this.abandoned = this.moves;
    const games = [game];
    for (const move of stored) {
      const next = advance(deal, game, move);
      if (typeof next === "string") throw new Error(`The stored move ${move} is refused: ${next}`);
      game = next;
      games.push(game);
    }
    this.games = games;
    this.hint = null;
    this.outbox.reset([...stored], stored.length);
  }
}
