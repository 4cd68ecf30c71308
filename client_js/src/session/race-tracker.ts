import type { Requests } from "../net/requests.ts";
import { observable } from "../platform/observable.ts";
import { countBeyond } from "../play/move-lists.ts";
import type { PlayRequest } from "../play/play.ts";
import type { RaceMessage, Room } from "../protocol/index.ts";
import { t } from "../text/index.ts";
import { describeResult } from "./describe.ts";
import type { Notices } from "./notices.ts";
import { Race, type Viewer } from "./race.ts";
import type { UnsentChange, UnsentStore } from "./unsent.ts";

/** The least time for which a result is on show. */
export const RESULT_MS = 6_000;

interface Needs extends Viewer {
  notices: Pick<Notices, "show">;
  requests: Pick<Requests, "send">;
  unsent: UnsentStore;
  hasSecretDeal(room: Room): boolean;
}

/** A room's races, one after another, and which of them this page is on. */
export class RaceTracker {
  /** The race in play, or the last one until this person moves on from its result. */
  @observable accessor current: Race | null = null;
  /** A result that a spectator is still reading, though the next race has begun. */
  @observable private accessor held: Race | null = null;
  private dismissed: string | null = null;

  constructor(private readonly needs: Needs) {}

  /** The race to draw. */
  get shown(): Race | null {
    return this.held ?? this.current;
  }

  follow(room: Room, racer: boolean): void {
    const { current: before, needs } = this;
    const unfinished = before && !before.over ? before : null;
    const kept = needs.unsent.find(room.code, room.race);
    const tell = (text: string, race: string | null) =>
      needs.notices.show(text, (!needs.hasSecretDeal(room) && race) || undefined);
    if (unfinished && unfinished.id !== room.race && unfinished.id === room.last_race) {
      tell(t.session.endedWhileAway, unfinished.id);
    }
    if (kept && kept.race !== room.race) {
      needs.unsent.remove(kept);
      if (kept.moves.length) tell(t.waiting.movesInDoubt, kept.race);
    } else if (kept?.stop && !racer) {
      needs.unsent.update(kept, { stop: false });
    }
    if (room.phase === "lobby" || !room.race) {
      if (unfinished) this.dismiss();
      else before?.takeNames([...room.seats, ...(room.queue ?? [])]);
      return;
    }
    if (this.current?.id !== room.race) {
      if (room.phase === "over" && room.race === this.dismissed) return;
      this.dismiss();
      this.current = new Race(room.race, room, needs);
      // A rematch asked for before the end can start in the same instant as the result comes.
      const unread = before?.overAt == null ? 0 : before.overAt + RESULT_MS - needs.now();
      if (before && !this.current.seat) {
        if (unread > 0) this.hold(before, unread);
      } else if (before?.over && (unread > 0 || before.seat?.ready)) {
        this.current.unseen = before.room;
        const { headline } = describeResult(before.room, needs.me());
        needs.notices.show(
          t.session.lastRace({ headline, exclaims: /[!！]$/.test(headline) }),
          before.id,
        );
      }
    }
    this.current.takeRoom(room, racer && this.racerIn(this.current));
  }

  receive(message: RaceMessage): void {
    const race = this.current;
    if (!race || message.race !== race.id) return;
    race.receive(message);
    if (race.play || !("moves" in message)) return;
    // This page came back too late to have a game, in which to send what an earlier one left.
    const kept = this.needs.unsent.of(race.room);
    this.needs.unsent.update(kept, { moves: [] });
    this.lost(countBeyond(kept.moves, message.moves));
  }

  stop(): void {
    this.current?.play?.stop();
  }

  /** The race has ended unseen, and the page will not be in its room again. */
  missedEnd(): void {
    const { current, needs } = this;
    if (!current?.seat || current.over) return;
    const kept = needs.unsent.of(current.room);
    needs.unsent.remove(kept);
    needs.notices.show(kept.moves.length ? t.waiting.movesInDoubt : t.session.endedWhileAway);
  }

  /** Puts the race, or its result, away. */
  dismiss(): void {
    this.dismissed = this.current?.id ?? this.dismissed;
    this.current?.play?.close();
    this.current = this.held = null;
  }

  clear(): void {
    this.dismiss();
    this.dismissed = null;
  }

  private racerIn(race: Race) {
    const { unsent, requests, send } = this.needs;
    return {
      draft: {
        read: () => unsent.of(race.room),
        write: (change: UnsentChange) => unsent.update(unsent.of(race.room), change),
      },
      send: (request: PlayRequest) =>
        request.type === "stop" ? requests.send(request) : send(request),
      lost: this.lost,
    };
  }

  private readonly lost = (moves: number): void => {
    if (moves) this.needs.notices.show(t.waiting.movesLost({ moves }));
  };

  private hold(race: Race, ms: number): void {
    this.held = race;
    setTimeout(() => {
      if (this.held === race) this.held = null;
    }, ms);
  }
}
