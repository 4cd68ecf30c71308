import type { Requests } from "../net/requests.ts";
import { observable } from "../platform/observable.ts";
import type { RaceMessage, Room } from "../protocol/index.ts";
import { t } from "../text/index.ts";
import { describeResult } from "./describe.ts";
import type { Notices } from "./notices.ts";
import { Race, type Viewer } from "./race.ts";

interface Needs extends Viewer {
  notices: Pick<Notices, "show">;
  requests: Pick<Requests, "send">;
  hasSecretDeal(room: Room): boolean;
}

/** A room's races, one after another, and which of them this page is on. */
export class RaceTracker {
  /** The race in play, or the last one until this person moves on from its result. */
  @observable accessor current: Race | null = null;
  private stopping: string | null = null;
  private dismissed: string | null = null;

  constructor(private readonly needs: Needs) {}

  follow(room: Room, racer: boolean): void {
    const { current: before, needs } = this;
    const unfinished = before && !before.over ? before : null;
    if (unfinished && unfinished.id !== room.race && unfinished.id === room.last_race) {
      const review = needs.hasSecretDeal(room) ? undefined : unfinished.id;
      needs.notices.show(t.session.endedWhileAway, review);
    }
    if (room.phase === "lobby" || !room.race) {
      if (unfinished) this.dismiss();
      return;
    }
    if (this.current?.id !== room.race) {
      if (room.phase === "over" && room.race === this.dismissed) return;
      this.dismiss();
      this.current = new Race(room.race, room, needs);
      // A rematch asked for before the end can start in the same instant as the result comes.
      if (before?.over && before.seat?.ready) {
        this.current.unseen = before.room;
        const { headline } = describeResult(before.room, needs.me());
        needs.notices.show(t.session.lastRace(headline), before.id);
      }
    }
    this.current.takeRoom(room, racer);
  }

  receive(message: RaceMessage): void {
    const race = this.current;
    if (!race || message.race !== race.id) return;
    race.receive(message);
    // A stop lost with its socket goes again, after the moves that the board has just set off.
    const unstopped = this.stopping === race.id && race.seat?.status === "racing";
    if (unstopped && message.type === "board" && message.player === this.needs.me()) this.stop();
  }

  stop(): void {
    this.stopping = this.current?.id ?? null;
    if (this.stopping) this.needs.requests.send({ type: "stop", race: this.stopping });
  }

  /** Puts the race, or its result, away. */
  dismiss(): void {
    this.dismissed = this.current?.id ?? this.dismissed;
    this.current?.play?.close();
    this.current = null;
  }

  clear(): void {
    this.dismiss();
    this.dismissed = this.stopping = null;
  }
}
