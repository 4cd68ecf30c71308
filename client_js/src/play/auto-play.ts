import { batch } from "@preact/signals";
import { observable } from "../platform/observable.ts";
import type { Saved } from "../platform/storage.ts";
import { type IllegalReason, isSureWin, playOutMove, safeMove } from "../rules/index.ts";
import { AutomaticLog } from "./automatic-log.ts";
import type { Play } from "./play.ts";

/** The player's own card lands, and a drawn one shows its face, before any other leaves. */
const FIRST_MS = 240;
const NEXT_MS = 120;
/** After waiting this long for a face or a held card, the racer may no longer be there. */
const PATIENCE_MS = 5000;

export interface AutoPlayOptions {
  storage: Saved;
  /** Whether the player wants automatic moves, and the table is open. */
  wanted(): boolean;
  /** Whether the player has cards in hand. */
  holding(): boolean;
}

/**
 * The player's moves, and those that follow by themselves: safe cards go up, and a sure win is
 * played out. Only a card move or a draw made on this page starts them. So nothing follows a deal,
 * a reload, an undo or a restart, and nothing is played for a racer who is away.
 */
export class AutoPlay {
  /** Whether more automatic moves may follow. */
  @observable accessor busy = false;
  /** The win is sure, and the table plays the rest. */
  @observable accessor playingOut = false;
  private readonly log: AutomaticLog;
  /** The number of moves after the latest made here. Any other means that something came between. */
  private expected = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly play: Play,
    private readonly options: AutoPlayOptions,
  ) {
    this.log = new AutomaticLog(options.storage, play.race);
  }

  /** Whether the latest move was an automatic one. */
  get movedLast(): boolean {
    const { moves } = this.play;
    return this.log.has(moves.length, moves.at(-1) ?? "");
  }

  /** Play a move of the player's own. Returns why not, or null. */
  move(move: string): IllegalReason | null {
    if (move === "undo") return this.undo();
    if (move === "d") this.catchUp();
    // A tap that was aimed before the cards began to move could throw a sure win away.
    if (move !== "restart" && (this.playingOut || this.play.finishing)) return null;
    return batch(() => {
      const refusal = this.make(move, false);
      if (refusal) return refusal;
      if (move === "restart") this.stop();
      else this.goOnIn(FIRST_MS);
      return null;
    });
  }

  stop(): void {
    clearTimeout(this.timer);
    batch(() => {
      this.busy = this.playingOut = false;
    });
  }

  private undo(): IllegalReason | null {
    return batch(() => {
      const undos = this.log.undosAfter(this.play.moves);
      const refusal = this.play.move("undo");
      if (refusal) return refusal;
      for (let undone = 1; undone < undos; undone++) this.play.move("undo");
      this.stop();
      return null;
    });
  }

  private make(move: string, automatic: boolean): IllegalReason | null {
    const n = this.play.moves.length + 1;
    const refusal = this.play.move(move);
    if (refusal) return refusal;
    this.log.note(n, move, automatic);
    this.expected = n;
    return null;
  }

  /** A quick draw must not bury a card that was about to go up. */
  private catchUp(): void {
    while (this.busy && !this.playingOut && !this.options.holding()) {
      const move = this.nextMove();
      if (!move || batch(() => this.make(move, true))) return;
    }
  }

  private get mayGoOn(): boolean {
    const { moves, overruled, stopping } = this.play;
    return moves.length === this.expected && !overruled && !stopping && this.options.wanted();
  }

  private nextMove(): string | null {
    const { deal, position, awaitsFaces } = this.play;
    if (!deal || !position || !this.mayGoOn) return null;
    this.playingOut ||= isSureWin(deal, position);
    if (!this.playingOut) return safeMove(deal, position);
    return awaitsFaces ? null : playOutMove(deal, position);
  }

  private goOnIn(ms: number, waited = 0): void {
    const more = this.mayGoOn && (this.play.awaitsFaces || this.nextMove());
    if (!more || waited > PATIENCE_MS) {
      this.stop();
      return;
    }
    this.busy = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      const move = !this.options.holding() && this.nextMove();
      if (move) batch(() => (this.make(move, true) ? this.stop() : this.goOnIn(NEXT_MS)));
      else this.goOnIn(FIRST_MS, waited + ms);
    }, ms);
  }
}
