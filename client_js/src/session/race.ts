import { observable } from "../platform/observable.ts";
import { Play, type PlayOptions } from "../play/play.ts";
import type {
  Board,
  Chances,
  ClientMessage,
  Progress,
  RaceMessage,
  Room,
  ScoreLine,
  Seat,
  Story,
} from "../protocol/index.ts";
import { Forecast } from "./forecast.ts";
import { leaderOf } from "./standings.ts";
import { Timeline } from "./timeline.ts";

const CLOCK_ERROR_MS = 1_000;

/** Whoever follows a race. */
export interface Viewer {
  me(): string;
  now(): number;
  /** Sends at once or not at all. */
  send(message: ClientMessage): void;
}

/** One race as this page knows it. It outlives the room's return to the lobby, as its result. */
export class Race {
  @observable accessor room = {} as Room;
  /** Each racer's latest board, and how many moves led to it. */
  @observable accessor boards: Record<string, { board: Board; n: number }> = {};
  @observable accessor scores: Record<string, ScoreLine> = {};
  /** Who is first on cards, which is how places go. */
  @observable accessor cardLeader: string | null = null;
  @observable accessor play: Play | null = null;
  readonly forecast = new Forecast();
  readonly timeline = new Timeline();
  /** The result of the race before, if this one began before anyone could read it. */
  unseen: Room | null = null;
  /** When this viewer learnt that it was over. */
  overAt: number | null = null;
  private readonly me: string;

  constructor(
    readonly id: string,
    room: Room,
    private readonly viewer: Viewer,
  ) {
    this.room = room;
    this.me = viewer.me();
  }

  /** None for a spectator, even one who raced in what they are now shown late. */
  get seat(): Seat | undefined {
    if (this.room.role === "spectator") return undefined;
    return this.room.seats.find((seat) => seat.player === this.me);
  }

  /** The one racer whom the page shows as leading: by the chances, or without them, by cards. */
  get leader(): string | null {
    return this.forecast.chances ? this.forecast.favourite : this.cardLeader;
  }

  /** Whether the winner is known, though others may play on. */
  get decided(): boolean {
    return this.over || this.room.winner !== null;
  }

  /** Whether the server holds a move of this person's. */
  get moved(): boolean {
    return Boolean(this.boards[this.me]?.n);
  }

  get over(): boolean {
    return this.room.phase === "over";
  }

  /** Whether it was over before its end, with the rest of the bots' runs worked out at once. */
  get skipped(): boolean {
    return this.overAt !== null && (this.room.ends_at ?? 0) > this.overAt + CLOCK_ERROR_MS;
  }

  /** How far into the race this viewer is, in milliseconds. */
  get elapsed(): number {
    const { starts_at, delay } = this.room;
    return starts_at === null ? 0 : Math.max(0, this.viewer.now() - delay - starts_at);
  }

  /** Whole seconds until this viewer is shown the cards. */
  get secondsToStart(): number {
    const { starts_at, delay } = this.room;
    return Math.max(0, Math.ceil(((starts_at ?? 0) + delay - this.viewer.now()) / 1000));
  }

  /** `racer` is what a game of this person's needs, if they are racing. */
  takeRoom(room: Room, racer: false | Pick<PlayOptions, "draft" | "send" | "lost">): void {
    if (room.phase === "over") this.overAt ??= this.viewer.now();
    this.show(room);
    if (racer && !this.play && room.phase === "racing") {
      const { variant, undo } = room.settings;
      this.play = new Play({ race: this.id, variant, undo, ...racer });
    }
  }

  /** A result stays as it was when its room moves on, but for what its racers are called. */
  takeNames(present: readonly Pick<Seat, "player" | "name" | "alias">[]): void {
    const seats = this.room.seats.map((seat) => {
      const { name, alias } = present.find(({ player }) => player === seat.player) ?? seat;
      return { ...seat, name, alias };
    });
    this.room = { ...this.room, seats };
  }

  receive(message: RaceMessage): void {
    if (message.type === "progress") this.takeProgress(message);
    else if (message.type === "history") this.scores = message.scores;
    else if (message.type === "chances") this.takeChances(message);
    else if (message.type === "story") this.takeStory(message);
    else {
      const player = message.type === "board" ? message.player : this.me;
      if (message.type === "board" || message.type === "ack") this.takeBoard(player, message);
      if (player === this.me) this.play?.receive(message);
    }
  }

  private takeChances(message: Chances): void {
    if (this.decided || !this.forecast.take(message, this.boards)) return;
    this.timeline.followChances(message, this.forecast.favourite);
  }

  private takeStory({ events }: Story): void {
    this.timeline.add(...events);
    for (const { ms, player, kind } of events) {
      if (kind === "restarted") this.forecast.restarted(player, ms);
    }
  }

  private takeProgress(progress: Omit<Progress, "type" | "race">): void {
    const { player, score, best, reserve, heights, restarts } = progress;
    const seats = this.room.seats.map((seat) =>
      seat.player === player ? { ...seat, score, best, reserve, heights, restarts } : seat,
    );
    this.show({ ...this.room, seats });
  }

  private takeBoard(player: string, { n, board }: { n: number; board: Board }): void {
    this.boards = { ...this.boards, [player]: { board, n } };
    // The server tells only the others of a racer's progress.
    if (player !== this.me || this.seat?.status !== "racing") return;
    const score = board.foundations.reduce((sum, count) => sum + count, 0);
    const best = Math.max(score, this.seat.best);
    const heights = [...board.foundations].sort((a, b) => b - a);
    const { restarts } = this.seat;
    this.takeProgress({ player, score, best, reserve: board.reserve, heights, restarts });
  }

  private show(room: Room): void {
    const before = this.room.seats;
    this.room = room;
    this.cardLeader = leaderOf(room.seats, this.cardLeader);
    if (room.phase === "countdown") return;
    if (this.decided) this.forecast.withdraw();
    const onCards = !this.forecast.chances && !this.decided;
    // The end of a race stops everyone, which is none of their doing.
    this.timeline.followSeats(this.over ? [] : before, room.seats, this.elapsed, onCards);
    for (const { player, score } of room.seats) {
      const line = this.scores[player] ?? [[0, 1]];
      const [ms = 0, last] = line.at(-1) ?? [];
      if (score !== last) line.push([Math.max(ms, this.elapsed), score]);
      this.scores[player] = line;
    }
  }
}
