import { RETRY_MS } from "../../net/connection.ts";
import { currentPath } from "../../platform/address.ts";
import { observable } from "../../platform/observable.ts";
import type {
  EventProgress,
  EventSettings,
  EventView,
  Left,
  Refusal,
  Room,
  ServerMessage,
} from "../../protocol/index.ts";
import type { Following, Session } from "../../session/index.ts";
import { isolate, refusalText } from "../../text/index.ts";
import { say } from "../../text/modes/event.ts";
import { useSession } from "../../ui/index.ts";
import { type EventAddress, forgetKey, takeEventAddress } from "./address.ts";
import { FeaturedHeat } from "./featured.ts";
import { Orders, type OrganiserRequest } from "./orders.ts";
import { isDuel, isEntered, sitsOut } from "./place.ts";
import { forgetEvent, rememberEvent } from "./way-back.ts";

export { isEntered, type OrganiserRequest };
export type EventSettingsChange = Partial<EventSettings> & { seeds?: string[] | null };

const isPassing = ({ code }: Refusal) => code === "unavailable" || code === "too_fast";

/**
 * The event at the page's address. Each connection joins it as a spectator, which changes nothing,
 * and as a racer only for someone who is entered or has asked to be.
 */
export class FollowedEvent implements Following {
  @observable accessor event: EventView | null = null;
  /** Of the round that is on. */
  @observable accessor progress: EventProgress | null = null;
  /** Why the event could not be made, followed or entered. With no `event`, nothing is followed. */
  @observable accessor refusal: Refusal | null = null;
  /** What the person has asked for, until the server has answered. */
  @observable accessor asked: "enter" | "leave" | null = null;
  /** Whether this page, and not another tab, races for its player. */
  @observable accessor races: boolean;
  /** Whether the person has chosen to watch, or not to. Null until they say. */
  @observable accessor watching: boolean | null = null;
  /** An entrant who opens the watchers' page would give up their seat by watching their own heat. */
  private asGuest = false;
  private readonly orders: Orders;
  private readonly featured: FeaturedHeat;
  /** What this connection has asked to be, once the event has answered it. */
  private role: "spectator" | "racer" | null = null;
  /** Whether the server has answered that, for a racer. Only then does `leave` withdraw them. */
  private claimed = false;
  private leaveSent = false;
  private retry: number | undefined;

  constructor(
    private readonly session: Session,
    readonly address: EventAddress | null,
  ) {
    const { connection } = session;
    this.races = address?.view === "main";
    this.featured = new FeaturedHeat(session, this);
    this.orders = new Orders({
      send: (request) => this.role !== null && connection.send(request),
      afterAnswers: (then) => connection.afterAnswers(then),
    });
  }

  get key(): string | undefined {
    return this.address?.key;
  }

  get incognito(): boolean {
    if (this.session.environment.addressBar.overlay) return true;
    return this.address?.view === "watch" && (this.asGuest || Boolean(this.key));
  }

  get keepsScreenOn(): boolean {
    return this.event !== null && (this.event.phase !== "over" || this.address?.view !== "main");
  }

  /** Whether a `create` is on its way. */
  get creating(): boolean {
    return this.session.membership.entry?.request.type === "create_event";
  }

  /** The organiser's requests that have not been answered yet. */
  get pending(): readonly OrganiserRequest[] {
    return this.orders.waiting;
  }

  /** Whether there are cards that this person may see. Joining a heat must not cost them their own. */
  get mayWatch(): boolean {
    const { event, session } = this;
    if (!event || event.keys || event.settings.boards === "hidden") return false;
    return !isEntered(event) || (this.races && sitsOut(event, session.connection.clock.now()));
  }

  /** Whether the page goes to the featured heat. Those who are out do so unasked. */
  get watches(): boolean {
    const { event, address } = this;
    if (!event || !this.role || address?.view === "projector") return false;
    if (address?.view === "main")
      return this.mayWatch && (this.watching ?? event.you?.out ?? false);
    return address?.view === "overlay" || Boolean(this.key) || event.settings.boards !== "hidden";
  }

  /** The round of the heat on screen, if it is over and its result must not be given away yet. */
  get playsOut(): number | undefined {
    return this.featured.outlastsRound ? this.featured.heat?.round : undefined;
  }

  /** Makes an event and goes to its page. A refusal is left in `refusal`, for the form to show. */
  create(settings: EventSettingsChange): void {
    this.refusal = null;
    const request = { type: "create_event", settings } as const;
    this.session.membership.open({ request, leadsTo: () => false });
  }

  /** With a name, the player takes that first, so that the event never shows another. */
  enter(name?: string): void {
    if (this.asked) return;
    this.refusal = this.watching = null;
    this.asked = "enter";
    this.races = true;
    if (name) this.session.requests.send({ type: "rename", name });
    this.claim();
  }

  /** Withdraws from the event, and goes on following it. */
  leave(): void {
    if (this.asked === "leave") return;
    this.asked = "leave";
    this.races = true;
    // The stop waits for any moves that are still unsent, and the leaving waits for the stop.
    if (this.session.membership.seat?.status === "racing") this.session.races.stop();
    this.claim();
    this.withdraw();
  }

  watch(watching: boolean): void {
    this.watching = watching;
    this.featured.update();
  }

  /** After a key has been refused. */
  goOnWithoutKey(): void {
    this.dropKey();
    this.refusal = null;
    this.session.connection.reopen(this.incognito);
  }

  /** Safe to call twice, or while the connection is down. A refusal is shown as a notice. */
  organise(request: OrganiserRequest): void {
    const next = (this.event?.round ?? 0) + 1;
    this.orders.add(request.type === "start_event" ? { round: next, ...request } : request);
  }

  isAtAddress(): boolean {
    const [page, code] = currentPath.value;
    if (page !== "e" || code !== this.address?.code) return false;
    return JSON.stringify(takeEventAddress()) === JSON.stringify(this.address);
  }

  connected(): void {
    this.disconnected();
    // Each try with a wrong code or key counts against everyone behind this address.
    if (this.event || !this.refusal) this.join("spectator");
  }

  disconnected(): void {
    clearTimeout(this.retry);
    this.role = null;
    this.claimed = this.leaveSent = false;
    this.orders.disconnected();
    this.featured.disconnected();
  }

  end(): void {
    this.disconnected();
  }

  leadsTo({ part_of, role, code, phase }: Room): boolean {
    if (!this.event || part_of !== this.event.code) return false;
    if (role !== "racer") return code === this.featured.heat?.code;
    // An earlier heat comes again with its seed, perhaps when the page is already in the next.
    const present = [this.event.heat, this.session.membership.room?.code].includes(code);
    return this.role === "racer" && (present || phase !== "over");
  }

  roomChanged(): void {
    this.withdraw();
    this.featured.update();
  }

  receive(message: ServerMessage): boolean {
    if (message.type === "error") return this.takeRefusal(message);
    const { room } = this.session.membership;
    if (message.type === "chances") return room !== null && !isDuel(room);
    if (message.type === "event") this.takeEvent(message);
    else if (message.type === "event_progress") this.progress = message;
    else if (message.type === "left") this.takeLeft(message);
    else {
      if (message.type === "welcome") this.claim();
      return false;
    }
    if (this.role) this.featured.update();
    return true;
  }

  private join(role: "spectator" | "racer"): void {
    if (!this.address) return;
    const { code, key } = this.address;
    this.session.connection.send({ type: "join_event", event: code, role, ...(key && { key }) });
  }

  /** Joins as a racer, if this page is to and has not yet. */
  private claim(): void {
    const { connection, requests } = this.session;
    if (this.role !== "spectator" || !this.races) return;
    if (this.asked === "enter" && requests.awaited.includes("rename")) return;
    this.role = "racer";
    this.join("racer");
    connection.afterAnswers(() => {
      if (this.role !== "racer") return;
      if (this.asked === "enter") this.asked = null;
      this.claimed = true;
      if (this.event?.you) this.withdraw();
      else this.standDown();
    });
  }

  private standDown(): void {
    this.asked = null;
    this.races = this.claimed = false;
    this.role &&= "spectator";
  }

  /** The one place from which `leave` is sent. */
  private withdraw(): void {
    const { membership, connection, races } = this.session;
    if (this.asked !== "leave" || !this.claimed) return;
    if (membership.seat?.status === "racing" && races.current?.play?.stopping) return;
    this.leaveSent ||= connection.send({ type: "leave" });
  }

  private takeEvent(event: EventView): void {
    const { address, session } = this;
    if (event.code !== address?.code) return;
    if (event.phase !== "round" || event.round !== this.progress?.round) this.progress = null;
    // An entrant who watched while they waited has a heat of their own from the next round.
    const turned = event.round !== this.event?.round;
    if (turned && isEntered(event) && !event.you?.out) this.watching = null;
    if (address.view === "main") this.tellOfRename(event);
    this.event = event;
    const { storage } = session.environment;
    if (address.view === "main" && isEntered(event) && event.phase !== "over") {
      rememberEvent(storage, event, session.connection.clock.now());
    } else if (address.view === "main") {
      forgetEvent(storage, event.code);
    } else if (address.view === "watch" && event.you && !this.incognito) {
      this.asGuest = true;
      session.connection.reopen(true);
      return;
    }
    if (!this.role) this.begin(event);
  }

  /** A name that the player chose themself is no news. */
  private tellOfRename({ you }: EventView): void {
    const before = this.event?.you;
    if (!you || you.player !== before?.player || you.name === before.name) return;
    const { connection, notices, requests } = this.session;
    const chosen = you.name === connection.me.name || requests.awaited.includes("rename");
    if (!chosen) notices.show(say.renamed({ name: isolate(you.name) }));
  }

  /** With a connection's first `event`. */
  private begin(event: EventView): void {
    const { membership, races } = this.session;
    this.role = "spectator";
    // An organiser stays one without the key, which may be renewed.
    if (this.address?.view === "main") this.dropKey();
    const racing = isEntered(event) && event.phase !== "over";
    if (!racing && this.asked !== "enter") this.standDown();
    const { room } = membership;
    if (room?.role === "racer" && !(this.races && room.code === event.heat)) {
      if (room.code !== event.heat) races.missedEnd();
      membership.forgetRoom();
    }
    this.claim();
    this.orders.flush();
  }

  private takeLeft({ reason }: Left): void {
    if (reason === "removed" || reason === "key_changed") {
      this.stop({ type: "error", code: "not_allowed", reason, message: say.putOut[reason] });
    } else if (!reason && this.asked === "leave") {
      this.giveUpRoom();
      this.connected();
    }
  }

  private takeRefusal(refusal: Refusal): boolean {
    const { about } = refusal;
    if (this.orders.isAbout(refusal)) {
      if (isPassing(refusal)) this.orders.sendAgainSoon();
      else this.session.notices.show(refusalText(refusal));
    } else if (about === "join") {
      this.featured.refused(refusal);
    } else if (about === "rename" && this.asked === "enter" && refusal.code !== "unavailable") {
      this.session.requests.answered("rename");
      this.refusal = refusal;
      this.standDown();
    } else if (about !== "join_event" && about !== "leave") {
      return false;
    } else if (isPassing(refusal)) {
      this.disconnected();
      this.retry = setTimeout(() => this.connected(), RETRY_MS);
    } else if (this.role && refusal.reason !== "removed") {
      this.refusal = refusal;
      this.standDown();
    } else {
      this.stop(refusal);
    }
    return true;
  }

  /** The event will not have this page. */
  private stop(refusal: Refusal): void {
    this.disconnected();
    this.giveUpRoom();
    this.event = null;
    this.refusal = refusal;
    if (!this.key) forgetEvent(this.session.environment.storage, this.address?.code ?? "");
  }

  private giveUpRoom(): void {
    const { membership, heldSeats } = this.session;
    if (membership.room?.role === "racer") heldSeats.remove(membership.room.code);
    membership.forgetRoom();
  }

  private dropKey(): void {
    if (!this.address?.key) return;
    this.address.key = undefined;
    forgetKey();
  }
}

const unaddressed = new WeakMap<Session, FollowedEvent>();

/** Away from an event's pages it follows nothing, and can only `create`. */
export function eventOf(session: Session): FollowedEvent {
  const { following } = session.membership;
  if (following instanceof FollowedEvent) return following;
  const idle = unaddressed.get(session) ?? new FollowedEvent(session, null);
  unaddressed.set(session, idle);
  return idle;
}

export const useEvent = (): FollowedEvent => eventOf(useSession());
