import type { ClientMessage, RaceMessage, Room } from "../protocol/index.ts";
import { verdict } from "../text/format.ts";
import { Race } from "./race.ts";

export interface Venue {
  me(): string;
  now(): number;
  /** Sends at once or not at all, where `ask` keeps a request until it can go. */
  send(message: ClientMessage): void;
  ask(request: ClientMessage): void;
  tell(text: string, review?: string): void;
}

/** A room's races, one after another, and which of them this page is on. */
export class RaceTracker {
  /** The race in play, or the last one until this person moves on from its result. */
  race: Race | null = null;
  private stopping: string | null = null;
  private putAway: string | null = null;

  constructor(private readonly venue: Venue) {}

  follow(room: Room, racer: boolean): void {
    const { race: before, venue } = this;
    const unfinished = before && !before.over ? before : null;
    if (unfinished && unfinished.id !== room.race && unfinished.id === room.last_race) {
      const review = room.kind === "daily" ? undefined : unfinished.id;
      venue.tell("The race ended while you were away.", review);
    }
    if (room.phase === "lobby" || !room.race) {
      if (unfinished) this.drop();
      return;
    }
    if (this.race?.id !== room.race) {
      if (room.phase === "over" && room.race === this.putAway) return;
      this.drop();
      this.race = new Race(room.race, room, venue.me(), venue.send, venue.now);
      // A rematch asked for before the end can start in the same instant as the result comes.
      if (before?.over && before.seat?.ready) {
        this.race.unseen = before.room;
        const { headline } = verdict(before.room, venue.me());
        venue.tell(`Last race: ${headline}${headline.endsWith("!") ? "" : "."}`, before.id);
      }
    }
    this.race.takeRoom(room, racer);
  }

  receive(message: RaceMessage): void {
    const { race } = this;
    const me = this.venue.me();
    if (!race || message.race !== race.id) return;
    if (message.type === "progress") {
      race.takeProgress(message);
      return;
    }
    if (message.type === "history") {
      race.scores = message.scores;
      return;
    }
    if (message.type === "ack") race.takeBoard({ ...message, player: me });
    if (message.type === "board") race.takeBoard(message);
    if (message.type === "board" && message.player !== me) return;
    race.play?.receive(message);
    // A stop lost with its socket goes again, after the moves that the board has just set off.
    const unstopped = this.stopping === race.id && race.seat?.status === "racing";
    if (message.type === "board" && unstopped) this.stop();
  }

  stop(): void {
    this.stopping = this.race?.id ?? null;
    if (this.stopping) this.venue.ask({ type: "stop", race: this.stopping });
  }

  drop(): void {
    this.putAway = this.race?.id ?? this.putAway;
    this.race?.play?.close();
    this.race = null;
  }

  clear(): void {
    this.drop();
    this.putAway = this.stopping = null;
  }
}
