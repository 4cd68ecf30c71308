import { fellThrough, Search } from "../modes/quick-match/search.ts";
import { Connection, type Status } from "../net/connection.ts";
import { Requests } from "../net/requests.ts";
import { addressedRoom, clearAddress, OVERLAY, SOCKET, showAddress } from "../platform/address.ts";
import type { Invitation } from "../platform/invitation.ts";
import { recall, remember } from "../platform/storage.ts";
import type {
  ClientMessage,
  Refusal,
  Role,
  Room,
  Seat,
  ServerMessage,
  SettingsChange,
} from "../protocol/index.ts";
import { ENTRIES, type Entry, leadsTo, type Opening, wantsPassword } from "./entry.ts";
import { holdsSeat, noteSeat } from "./held-seats.ts";
import { Changes } from "./pacer.ts";
import type { Race } from "./race.ts";
import { RaceTracker } from "./race-tracker.ts";
import { Reactions } from "./reactions.ts";

const LOBBY_REQUESTS = ["ready", "start", "configure", "rematch", "add_bot", "remove"] as const;

const ROOMLESS: string[] = [...ENTRIES, "rename", "forget"];
const READY = { type: "ready", ready: true } as const;

/** Casters and overlays come as passing guests: as themselves, they would give up their seat. */
function onlooker(invitation: Invitation | null): boolean {
  return OVERLAY || Boolean(invitation?.key);
}

/** Everything the screens show, and everything a person can ask for from them. */
export class Visit {
  readonly connection = new Connection(SOCKET, this);
  me = { player: "", name: recall("name") ?? "" };
  room: Room | null = null;
  /** The request that gets this page into its room. It is sent on every new connection. */
  entry: Entry | null = null;
  /** Why the room would not have us. */
  turnedAway: (Refusal & { room: string; role: Role }) | null = null;
  /** Something to tell the person once. A new object is a new notice, even with the same text. */
  notice: { text: string; review?: string | undefined } | null = null;
  /** A room that we were about to watch, which would have given up this browser's seat in it. */
  seatAtStake: string | null = null;
  /** A room that the server will not make without its password. */
  locked: { entry: Opening; wrong: boolean } | null = null;
  casterKey: string | null = null;
  storeAway = false;
  concealed = recall("concealed") === "yes";
  readonly search = new Search();
  readonly reactions = new Reactions(() => this.changed());

  private readonly requests = new Requests((request) => this.deliver(request));
  private readonly changes = new Changes();
  private readonly programme = new RaceTracker({
    me: () => this.me.player,
    now: () => this.connection.clock.now(),
    send: (message) => this.inside && this.connection.send(message),
    ask: (request) => this.ask(request),
    tell: (text, review) => this.tell(text, review),
  });
  private inside = false;
  /** What to ask as soon as the room being created is there. */
  private opening: ClientMessage[] = [];
  private lastLeft: string | null = null;

  begin(): void {
    addEventListener("popstate", () => this.followAddress());
    addEventListener("online", () => this.connection.wake());
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.unreadyIfHidden();
      else this.connection.wake();
      this.seekIfVisible();
    });
    this.connection.reopen(onlooker(addressedRoom()));
    this.followAddress();
  }

  subscribe(watcher: () => void): () => void {
    return this.changes.subscribe(watcher);
  }

  get race(): Race | null {
    return this.programme.race;
  }

  get seat(): Seat | undefined {
    return this.room?.seats.find((seat) => seat.player === this.me.player && !seat.left);
  }

  get hosting(): boolean {
    return this.room?.host === this.me.player;
  }

  ask(request: ClientMessage): void {
    this.requests.send(request);
  }

  create(settings: SettingsChange, ...opening: ClientMessage[]): void {
    this.open({ type: "create", settings }, opening);
  }

  practise(settings: SettingsChange = {}): void {
    this.create({ ...settings, seats: 1 }, READY);
  }

  raceBot(): void {
    this.create({ seats: 2 }, { type: "add_bot", level: "casual" }, READY);
  }

  playDaily(): void {
    this.open({ type: "daily" }, [READY]);
  }

  raceGhost(race: string, racer: number): void {
    this.open({ type: "challenge", race, racer }, [READY]);
  }

  seek(jilted = false): void {
    if (this.room) this.stepOut(true);
    clearAddress();
    this.open({ type: "seek" }, []);
    this.search.jilted = jilted;
  }

  /** Tries the locked room again with this password, or with null gives it up. */
  unlock(password: string | null): void {
    if (this.locked && password !== null) {
      remember("password", password);
      this.locked.wrong = false;
      this.open(this.locked.entry, this.opening);
    } else {
      this.locked = null;
    }
    this.changed();
  }

  join(invitation: Invitation, evenIfSeated = false): void {
    const { code, role, key } = invitation;
    const incognito = onlooker(invitation);
    if (role === "spectator" && !incognito && !evenIfSeated && holdsSeat(code)) {
      this.stepOut(false);
      this.seatAtStake = code;
      this.changed();
    } else {
      this.enter({ type: "join", room: code, role, ...(key && { key }) }, incognito);
    }
  }

  changeRole(role: Role): void {
    if (this.room) this.ask({ type: "join", room: this.room.code, role });
  }

  stop(): void {
    this.programme.stop();
  }

  rematch(): void {
    this.ask({ type: "rematch" });
    // A quick match's players wait on its result, where a new opponent is still a click away.
    if (this.race?.over && this.race.room.kind !== "match") this.moveOn();
  }

  /** Puts the result away. */
  moveOn(): void {
    this.programme.drop();
    this.changed();
  }

  leave(): void {
    this.stepOut(true);
    if (this.connection.incognito) this.connection.reopen(false);
    showAddress(null);
    this.changed();
  }

  conceal(concealed: boolean): void {
    this.concealed = concealed;
    remember("concealed", concealed ? "yes" : "no");
    this.updateAddress();
    this.changed();
  }

  tell(text: string, review?: string): void {
    this.notice = { text, review };
    this.changed();
  }

  statusChanged(status: Status): void {
    this.inside = this.search.queued = false;
    if (status === "online") {
      // While this tab was cut off, another may have taken a seat in the room that it watches.
      if (this.room && this.invitation?.role === "spectator" && holdsSeat(this.room.code)) {
        if (!this.connection.incognito) this.join(this.invitation);
      }
      if (this.entry) this.ask(this.entry);
      this.requests.flush();
    } else {
      this.race?.play?.disconnected();
    }
    this.changed();
  }

  receive(message: ServerMessage): void {
    // Each move of the last racer still playing brings a `room`, since it puts the end back.
    const inPassing =
      message.type === "room"
        ? message.phase === "racing" && this.room?.phase === "racing"
        : "player" in message && message.player !== this.me.player;
    if (message.type !== "error") this.storeAway = false;
    if (message.type === "welcome") this.me = { player: message.player, name: message.name };
    else if (message.type === "room") this.takeRoom(message);
    else if (message.type === "error") this.takeRefusal(message);
    else if (message.type === "caster" && message.room === this.room?.code)
      this.casterKey = message.key;
    else if (message.type === "reaction") this.reactions.show(message.player, message.reaction);
    else if (message.type === "seeking") this.takeTicket();
    else if (message.type === "left") this.takeLeave(message.reason);
    if ("race" in message && message.type !== "room") this.programme.receive(message);
    if (inPassing) this.changes.soon();
    else this.changed();
  }

  private takeTicket(): void {
    // That match came from an earlier search, and was given up before news of it arrived.
    if (this.room?.kind === "match") this.seek();
    else this.search.queued = this.entry?.type === "seek" && !document.hidden;
    this.locked = null;
  }

  private takeLeave(reason?: string | null): void {
    if (!reason || !(this.room || this.entry?.type === "seek")) return;
    const text = this.room
      ? "You are no longer in that room."
      : "Your search moved to a newer tab.";
    this.leave();
    this.tell(reason === "removed" ? "The host removed you from the room." : text);
  }

  private takeRoom(room: Room): void {
    const { entry } = this;
    const me = this.me.player;
    if (!entry) return;
    const seeking = entry.type === "seek";
    if (
      !(seeking
        ? !document.hidden && this.search.found(room, me)
        : leadsTo(entry, room, me, this.lastLeft))
    )
      return;
    if ((seeking || (this.room?.kind === "match" && this.seat)) && fellThrough(room)) {
      this.stepOut(true);
      this.seek(true);
      return;
    }
    this.requests.forget("seek");
    if (room.phase === "racing" && room.race !== this.room?.race) {
      this.requests.forget(...LOBBY_REQUESTS);
    }
    this.room = room;
    const key = entry.type === "join" && entry.key;
    const role = this.seat ? "racer" : "spectator";
    this.entry = { type: "join", room: room.code, role, ...(key && { key }) };
    this.inside = true;
    this.locked = null;
    this.programme.follow(room, this.seat?.status === "racing");
    this.updateAddress();
    if (!this.connection.incognito) noteSeat(room, this.seat);
    if (entry.type !== "join") for (const request of this.opening) this.ask(request);
    this.requests.flush();
    this.unreadyIfHidden();
  }

  private takeRefusal(refusal: Refusal): void {
    const { code, about } = refusal;
    const { entry } = this;
    this.storeAway = code === "unavailable";
    // The table deals with its own moves, and a reaction that misses its moment is best dropped.
    if (about === "move" || about === "react") return;
    if (code === "unavailable" || (code === "too_fast" && about === "join" && this.room)) {
      if (about) this.requests.sendAgainSoon(about);
    } else if (entry && entry.type !== "join" && about === entry.type) {
      this.takeClosedDoor(refusal, entry);
    } else if (about === "join" && !this.inside && entry?.type === "join") {
      const { room, role } = entry;
      this.stepOut(false);
      this.turnedAway = { ...refusal, room, role };
    } else if (about && !(about === "stop" && code === "not_racing")) {
      this.tell(refusal.message);
    }
  }

  private takeClosedDoor(refusal: Refusal, { password, ...entry }: Opening): void {
    this.locked = wantsPassword(refusal) ? { entry, wrong: Boolean(password) } : null;
    if (!this.locked && entry.type === "seek" && refusal.code === "not_allowed") {
      this.search.bar(refusal, () => this.seekIfVisible());
      return;
    }
    this.stepOut(false);
    // A wrong password counts as a guess, so it must not go out again by itself.
    if (this.locked) remember("password", "");
    else this.tell(refusal.message);
  }

  private deliver(request: ClientMessage): boolean {
    if (request.type === "seek" && document.hidden) return false;
    return (this.inside || ROOMLESS.includes(request.type)) && this.connection.send(request);
  }

  private open(entry: Opening, opening: ClientMessage[]): void {
    if (this.entry?.type === entry.type) return;
    // The queue holds a seeker until their new room is there, and might pair them meanwhile.
    if (this.entry?.type === "seek") this.stepOut(true);
    const password = recall("password");
    this.opening = opening;
    this.enter({ ...entry, ...(password && { password }) });
  }

  private enter(entry: Entry, incognito = false): void {
    this.stepOut(false);
    if (incognito !== this.connection.incognito) this.connection.reopen(incognito);
    this.entry = entry;
    if (entry.type === "seek") this.search.begin();
    this.ask(entry);
    this.changed();
  }

  private stepOut(sayLeave: boolean): void {
    if (this.connection.status === "replaced") this.connection.reopen();
    else if (sayLeave && this.entry && this.connection.send({ type: "leave" })) {
      if (this.room && this.seat) noteSeat(this.room, undefined);
    }
    this.requests.forget(...ENTRIES, "stop", "caster", ...LOBBY_REQUESTS);
    this.programme.clear();
    this.search.end();
    this.lastLeft = this.room?.code ?? this.lastLeft;
    this.room = this.entry = this.turnedAway = null;
    this.seatAtStake = this.casterKey = null;
    this.inside = false;
  }

  private followAddress(): void {
    const invitation = addressedRoom();
    const sameKey = invitation?.key === this.invitation?.key;
    if (invitation && invitation.code === this.room?.code && sameKey) {
      this.updateAddress();
      return;
    }
    // A stray swipe back must not forfeit a race: hanging up keeps the seat, where leaving would not.
    const racing = this.room?.phase === "racing" && this.seat?.status === "racing";
    const incognito = onlooker(invitation);
    this.stepOut(!racing && !incognito);
    if (racing || incognito !== this.connection.incognito) this.connection.reopen(incognito);
    if (invitation) {
      showAddress(invitation, this.concealed);
      this.join(invitation);
    }
    this.changed();
  }

  private get invitation(): Invitation | null {
    const { entry } = this;
    return entry?.type === "join" ? { code: entry.room, role: entry.role, key: entry.key } : null;
  }

  private updateAddress(): void {
    if (this.invitation) showAddress(this.invitation, this.concealed);
  }

  /** Someone who has switched apps to send the link must not have the race start without them. */
  private unreadyIfHidden(): void {
    if (document.hidden && this.room?.phase === "lobby" && this.seat?.ready) {
      this.ask({ type: "ready", ready: false });
    }
  }

  /** A hidden tab would be paired into a match that its person misses, so it leaves the queue. */
  private seekIfVisible(): void {
    if (this.entry?.type !== "seek") return;
    this.search.queued = false;
    if (document.hidden) this.connection.send({ type: "leave" });
    else if (this.search.barredUntil === null) this.ask(this.entry);
    this.changed();
  }

  private changed(): void {
    this.changes.now();
  }
}
