import { Connection, type Device, RETRY_MS, type Status } from "../net/connection.ts";
import { Pacer } from "../net/pacer.ts";
import { observable } from "../platform/observable.ts";
import type { Room, ServerMessage } from "../protocol/index.ts";
import { fetchRecord, type RaceRecord } from "../review/index.ts";
import { Race, RESULT_MS, Reactions } from "../session/index.ts";
import { fetchJson, type ListedRoom } from "./api.ts";

const LOOK_MS = 4_000;
const PASSING_ERRORS = ["unavailable", "too_fast"];

/** The server stops listing a race soon after its racers have gone. */
async function isAbandoned({ id, room }: Race): Promise<boolean> {
  const listed = await fetchJson<{ rooms: ListedRoom[] }>("rooms");
  if (typeof listed === "string" || listed.rooms.some(({ code }) => code === room.code))
    return false;
  // Those in a race that is shown late may have left because it is over, and its end is still to see.
  return room.delay === 0 || (await fetchRecord(id)) === "missing";
}

/**
 * What is on TV. It watches on a connection of its own, as a passing guest: as this browser's player,
 * it would give up their seat in any room that it tuned in to.
 */
export class TvFeed {
  readonly connection: Connection;
  readonly reactions: Reactions;
  @observable accessor race: Race | null = null;
  @observable accessor replay: RaceRecord | null = null;
  /** Counts replays begun, since a lone one is shown again and again. */
  @observable accessor showings = 0;
  /** Why there is neither. */
  @observable accessor idle: "looking" | "empty" | "unreachable" = "looking";

  private readonly pacer: Pacer;
  private code: string | null = null;
  /** The race found in that room. `race` keeps the last one on screen until there is another. */
  private followed: Race | null = null;
  private lastReplay = "";
  private replayEnded = false;
  /** Counts changes of plan, so that an answer to an earlier one is ignored. */
  private turn = 0;
  private nextStep: number | undefined;
  private nextCheck: number | undefined;

  constructor(device: Device) {
    this.pacer = new Pacer(device.now, (message) => this.receive(message));
    this.reactions = new Reactions(device.storage);
    this.connection = new Connection(device, {
      statusChanged: (status) => this.statusChanged(status),
      receive: (message) => this.pacer.add(message, true),
    });
  }

  /** Tunes in to the best race, and failing that keeps a replay going and looks again soon. */
  async look(passedOver: string | null = null): Promise<void> {
    const turn = this.cancelPlans();
    const guide = await fetchJson<{ room: string | null; replays: string[] }>("tv");
    if (turn !== this.turn) return;
    const room = typeof guide === "string" ? null : guide.room;
    if (room && room !== passedOver) return this.tuneIn(room);
    if (!this.replay || this.replayEnded) {
      const next = typeof guide === "string" ? "unreachable" : await this.next(guide.replays);
      if (turn !== this.turn) return;
      if (typeof next === "string") this.idle = next;
      this.replay = typeof next === "string" ? null : next;
      this.lastReplay = this.replay?.race ?? this.lastReplay;
      this.replayEnded = false;
      this.showings++;
    }
    this.race = null;
    this.later(() => this.look(), LOOK_MS);
  }

  endReplay(): void {
    this.replayEnded = true;
    if (!this.code) this.look();
  }

  close(): void {
    this.cancelPlans();
    clearTimeout(this.nextCheck);
    this.code = this.followed = null;
    this.connection.close();
  }

  private statusChanged(status: Status): void {
    this.pacer.flush();
    if (status === "online") this.join();
    // Not from inside the connection's own callback, which goes on to plan its next step.
    else if (status === "offline" && !this.followed) this.later(() => this.moveOn(), 0);
  }

  private receive(message: ServerMessage): void {
    if (!this.code) return;
    const race = this.followed;
    if (message.type === "room" || message.type === "error" || message.type === "left") {
      // A result has its time on screen, whatever its room does next.
      if (race?.over) return;
      if (message.type === "room") this.takeRoom(message);
      else if (race && message.type === "error" && PASSING_ERRORS.includes(message.code)) {
        this.later(() => this.join(), RETRY_MS);
      } else this.moveOn();
    } else if (message.type === "reaction") {
      this.reactions.show(message.player, message.reaction);
    } else if (race && "race" in message && message.race === race.id) {
      race.receive(message);
    }
  }

  private tuneIn(code: string): void {
    this.code = code;
    this.connection.reopen(true);
  }

  private join(): void {
    if (this.code) this.connection.send({ type: "join", room: this.code, role: "spectator" });
  }

  private takeRoom(room: Room): void {
    const on = room.phase === "countdown" || room.phase === "racing";
    if (!this.followed && on && room.race) {
      const viewer = { me: () => "", now: () => this.connection.clock.now(), send() {} };
      this.race = this.followed = new Race(room.race, room, viewer);
      this.replay = null;
      this.checkSoon(this.followed);
    }
    if (this.followed?.id !== room.race || room.phase === "lobby") {
      this.moveOn();
      return;
    }
    this.followed.takeRoom(room, false);
    // The connection stays open under the result: the last boards may follow it.
    if (room.phase === "over") this.later(() => this.moveOn(), RESULT_MS);
  }

  private checkSoon(race: Race): void {
    this.nextCheck = setTimeout(async () => {
      const abandoned = await isAbandoned(race);
      if (race !== this.followed || race.over) return;
      if (abandoned) this.moveOn();
      else this.checkSoon(race);
    }, LOOK_MS);
  }

  /** A room that showed nothing is passed over once, so that it cannot hold up the replays. */
  private moveOn(): void {
    const passedOver = this.followed ? null : this.code;
    this.close();
    this.look(passedOver);
  }

  /** The first replay that can be had, starting after the last one shown. */
  private async next(replays: string[]): Promise<RaceRecord | "empty" | "unreachable"> {
    const from = replays.indexOf(this.lastReplay) + 1;
    for (const race of [...replays.slice(from), ...replays.slice(0, from)]) {
      const record = await fetchRecord(race);
      if (typeof record === "object" || record === "unreachable") return record;
    }
    return "empty";
  }

  private cancelPlans(): number {
    clearTimeout(this.nextStep);
    return ++this.turn;
  }

  private later(step: () => void, ms: number): void {
    this.cancelPlans();
    this.nextStep = setTimeout(step, ms);
  }
}
