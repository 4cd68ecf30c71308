import { RETRY_MS } from "../../net/connection.ts";
import { currentPath, goTo } from "../../platform/address.ts";
import { observable } from "../../platform/observable.ts";
import type {
  EventProgress,
  EventSettings,
  EventView,
  Refusal,
  Room,
  ServerMessage,
} from "../../protocol/index.ts";
import type { Following, Session } from "../../session/index.ts";
import { say } from "../../text/modes/event.ts";
import { useSession } from "../../ui/index.ts";
import { type EventAddress, eventPath, forgetKey, takeEventAddress } from "./address.ts";
import { Orders, type OrganiserRequest } from "./orders.ts";

export type { OrganiserRequest };
export type EventSettingsChange = Partial<EventSettings> & { seeds?: string[] | null };

export const isEntered = ({ you }: EventView): boolean => you !== null && !you.away;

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
  /** What the person has asked for, until it is so. */
  @observable accessor asked: "enter" | "leave" | null = null;
  /** Whether this page, and not another tab, races for its player if they are entered. */
  @observable accessor races = true;
  private readonly orders: Orders;
  /** What this connection has asked to be, once the event has answered it. */
  private role: "spectator" | "racer" | null = null;
  private retry: number | undefined;

  constructor(
    private readonly session: Session,
    readonly address: EventAddress | null,
  ) {
    const { connection } = session;
    this.orders = new Orders({
      send: (request) => this.role !== null && connection.send(request),
      afterAnswers: (then) => connection.afterAnswers(then),
    });
  }

  get incognito(): boolean {
    const { view, key } = this.address ?? {};
    return view === "overlay" || (view === "watch" && Boolean(key));
  }

  get keepsScreenOn(): boolean {
    return this.event !== null && this.event.phase !== "over";
  }

  /** Whether a `create` is on its way. */
  get creating(): boolean {
    return this.session.membership.entry?.request.type === "create_event";
  }

  /** The organiser's requests that have not been answered yet. */
  get pending(): readonly OrganiserRequest[] {
    return this.orders.waiting;
  }

  /** Makes an event and goes to its page. A refusal is left in `refusal`, for the form to show. */
  create(settings: EventSettingsChange): void {
    this.refusal = null;
    const request = { type: "create_event", settings } as const;
    this.session.membership.open({ request, leadsTo: () => false });
  }

  enter(): void {
    this.refusal = null;
    this.asked = "enter";
    this.races = true;
    if (this.role) this.join("racer");
  }

  /** Withdraws from the event, and goes on following it. */
  leave(): void {
    if (this.asked === "leave") return;
    this.asked = "leave";
    this.races = true;
    if (this.role) this.connected();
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
    this.join("spectator");
  }

  disconnected(): void {
    clearTimeout(this.retry);
    this.role = null;
    this.orders.disconnected();
  }

  end(): void {
    this.disconnected();
  }

  leadsTo(room: Room): boolean {
    return room.part_of === this.event?.code && this.role === "racer";
  }

  receive(message: ServerMessage): boolean {
    if (message.type === "event") this.takeEvent(message);
    else if (message.type === "event_progress") this.progress = message;
    else if (message.type === "left") this.takeLeft(message.reason);
    else return message.type === "error" && this.takeRefusal(message);
    return true;
  }

  private join(role: "spectator" | "racer"): void {
    if (!this.address) return;
    const { code, key } = this.address;
    if (role === "racer") this.role = role;
    this.session.connection.send({ type: "join_event", event: code, role, ...(key && { key }) });
  }

  private takeEvent(event: EventView): void {
    const { address, session } = this;
    if (event.code !== address?.code) return;
    if (event.phase !== "round" || event.round !== this.progress?.round) this.progress = null;
    this.event = event;
    if (this.asked === "enter" && this.role && isEntered(event)) this.asked = null;
    if (this.role) return;
    this.role = "spectator";
    if (address.view === "main") {
      // An organiser stays one without the key, which may be renewed.
      address.key = undefined;
      forgetKey();
      this.races &&= isEntered(event) || this.asked === "enter";
      if (this.races) this.join("racer");
      if (this.asked === "leave" && this.races && event.phase !== "over")
        session.connection.send({ type: "leave" });
      else if (this.asked === "leave") this.asked = null;
    }
    this.orders.flush();
  }

  private takeLeft(reason: string | null | undefined): void {
    if (reason === "removed") this.stop(reason, say.removed);
    else if (!reason && this.asked === "leave") {
      this.session.membership.forgetRoom();
      this.connected();
    }
  }

  private takeRefusal(refusal: Refusal): boolean {
    if (this.orders.isAbout(refusal)) {
      if (isPassing(refusal)) this.orders.sendAgainSoon();
      else this.session.notices.show(refusal.message);
    } else if (refusal.about !== "join_event" && refusal.about !== "leave") {
      return false;
    } else if (isPassing(refusal)) {
      this.disconnected();
      this.retry = setTimeout(() => this.connected(), RETRY_MS);
    } else {
      this.refusal = refusal;
      this.asked = null;
      if (this.role) this.role = "spectator";
      else this.event = null;
    }
    return true;
  }

  private stop(reason: string, message: string): void {
    this.disconnected();
    this.session.membership.forgetRoom();
    this.event = null;
    this.refusal = { type: "error", code: "not_allowed", reason, message };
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

export function eventAtAddress(session: Session): FollowedEvent | undefined {
  const address = takeEventAddress();
  return address && address.view !== "standings" ? new FollowedEvent(session, address) : undefined;
}

/** Returns true for the answer to a `create`. */
export function takeCreation(message: ServerMessage, session: Session): boolean {
  const followed = eventOf(session);
  const { membership, password } = session;
  if (!followed.creating) return false;
  const refused = message.type === "error" && message.about === "create_event";
  const settled = refused && message.code !== "unavailable" && !message.needs_password;
  if (!settled && message.type !== "event") return false;
  password.dismiss();
  membership.exit(false);
  if (message.type === "event") goTo(eventPath(message.code));
  else followed.refusal = message;
  return true;
}
