import { Play } from "../play/play.ts";
import type {
  Board,
  BoardMessage,
  ClientMessage,
  Progress,
  Room,
  ScoreLine,
  Seat,
} from "../protocol/index.ts";
import { leaderOf } from "./standings.ts";

/** One race as this page knows it. It outlives the room's return to the lobby, as its result. */
export class Race {
  readonly boards = new Map<string, Board>();
  /** How many moves led to each of those boards. */
  readonly moves = new Map<string, number>();
  scores: Record<string, ScoreLine> = {};
  leader: string | null = null;
  play: Play | null = null;
  /** The result of the race before, if this one began before anyone could read it. */
  unseen: Room | null = null;

  constructor(
    readonly id: string,
    public room: Room,
    private readonly me: string,
    private readonly send: (message: ClientMessage) => void,
    private readonly now: () => number,
  ) {}

  get seat(): Seat | undefined {
    return this.room.seats.find((seat) => seat.player === this.me);
  }

  /** Whether the server holds a move of this person's. */
  get moved(): boolean {
    return Boolean(this.moves.get(this.me));
  }

  get over(): boolean {
    return this.room.phase === "over";
  }

  /** How far into the race this viewer is, in milliseconds. */
  get elapsed(): number {
    const { starts_at, delay } = this.room;
    return starts_at === null ? 0 : Math.max(0, this.now() - delay - starts_at);
  }

  takeRoom(room: Room, racer: boolean): void {
    this.show(room);
    if (racer && !this.play && room.phase === "racing") {
      const { variant, undo } = room.settings;
      this.play = new Play({ race: this.id, variant, undo, send: this.send });
    }
  }

  takeProgress({ player, score, best, reserve }: Omit<Progress, "type" | "race">): void {
    const seats = this.room.seats.map((seat) =>
      seat.player === player ? { ...seat, score, best, reserve } : seat,
    );
    this.show({ ...this.room, seats });
  }

  takeBoard({ player, n, board }: Pick<BoardMessage, "player" | "n" | "board">): void {
    this.moves.set(player, n);
    this.boards.set(player, board);
    // The server tells only the others of a racer's progress.
    if (player !== this.me || this.seat?.status !== "racing") return;
    const score = board.foundations.reduce((sum, count) => sum + count, 0);
    const best = Math.max(score, this.seat.best);
    this.takeProgress({ player, score, best, reserve: board.reserve });
  }

  private show(room: Room): void {
    this.room = room;
    this.leader = leaderOf(room.seats, this.leader);
    if (room.phase === "countdown") return;
    for (const { player, score } of room.seats) {
      const line = this.scores[player] ?? [[0, 1]];
      const [ms = 0, last] = line.at(-1) ?? [];
      if (score !== last) line.push([Math.max(ms, this.elapsed), score]);
      this.scores[player] = line;
    }
  }
}
