import type { Connection } from "../net/connection.ts";
import type { Requests } from "../net/requests.ts";
import type { Invitation } from "../platform/invitation.ts";
import { observable } from "../platform/observable.ts";
import type { ClientMessage, Refusal, Role, Room, Seat } from "../protocol/index.ts";
import type { Departures } from "./departures.ts";
import type { Entry } from "./entry.ts";
import type { Following } from "./following.ts";
import type { HeldSeats } from "./held-seats.ts";
import type { HostedRooms } from "./hosted-rooms.ts";
import type { ServerPassword } from "./password.ts";

const LOBBY_REQUESTS = ["ready", "start", "configure", "rematch", "add_bot", "remove"];

interface Needs {
  connection: Connection;
  requests: Requests;
  departures: Departures;
  heldSeats: HeldSeats;
  hostedRooms: HostedRooms;
  password: ServerPassword;
  overlay: boolean;
  /** Called whenever the page stops being in a room, or on its way to one. */
  exited(): void;
  /** Called when the room that the page knew by one code turns out to have another. */
  recoded(from: string, to: string): void;
}

/** The room that this page is in or on its way to, and the request that gets it there. */
export class Membership {
  @observable accessor room: Room | null = null;
  /** The way to a room whose code is not known yet. Once it is, `invitation` takes over. */
  @observable accessor entry: Entry | null = null;
  @observable accessor invitation: Invitation | null = null;
  /** What leads the page from room to room, if anything does. */
  @observable accessor following: Following | null = null;
  /** Why the room would not have us. */
  @observable accessor refusal: (Refusal & { invitation: Invitation }) | null = null;
  /** A room that we were about to watch, which would have given up this browser's seat in it. */
  @observable accessor seatAtRisk: string | null = null;
  /** Whether the server has this connection in the room. */
  inside = false;
  /** The room last left, for as long as news of it may still come. */
  lastLeft: string | null = null;
  /** Sent on every new connection. */
  private request: ClientMessage | null = null;
  /** The watch-only code that this page uses as a guest, its own player having a place there. */
  private guestAt: string | null = null;
  private endEntry: (() => void) | undefined;

  constructor(private readonly needs: Needs) {}

  /** The role decides, since a spectator's list of seats may be late. */
  get seat(): Seat | undefined {
    if (this.room?.role === "spectator") return undefined;
    const { player } = this.needs.connection.me;
    return this.room?.seats.find((seat) => seat.player === player && !seat.left);
  }

  get isHost(): boolean {
    return this.room?.host === this.needs.connection.me.player;
  }

  /** Whether the page is in a room, or on its way to one. */
  get busy(): boolean {
    return Boolean(this.entry ?? this.invitation);
  }

  /**
   * Casters and overlays come as passing guests: as themselves, they would give up their seat. A
   * host with no seat to lose casts as themself.
   */
  comesIncognito(invitation: Invitation | null): boolean {
    const { overlay, hostedRooms, heldSeats } = this.needs;
    if (invitation && invitation.code === this.guestAt) return true;
    if (overlay || !invitation?.key) return overlay;
    return !hostedRooms.has(invitation.code) || heldSeats.has(invitation.code);
  }

  /** Does nothing while an entry of the same type is under way, so a second tap is harmless. */
  open(entry: Entry): void {
    if (this.entry?.request.type === entry.request.type) return;
    // A queue holds its place until the new room is there, and might fill it meanwhile.
    this.exit(this.entry?.holdsPlace ?? false);
    this.entry = entry;
    this.endEntry = entry.start?.(() => this.askAgain());
    this.enter(this.needs.password.addTo(entry.request), false);
  }

  join(invitation: Invitation, evenIfSeated = false): void {
    const { code, role } = invitation;
    const incognito = this.comesIncognito(invitation);
    this.exit(false);
    if (role === "spectator" && !incognito && !evenIfSeated && this.needs.heldSeats.has(code)) {
      this.seatAtRisk = code;
    } else {
      this.invitation = invitation;
      if (role === "racer" && !incognito) this.needs.departures.cancelLeave(code);
      this.enter(joinRequest(invitation), incognito);
    }
  }

  /** The page must be in no room. */
  follow(following: Following): void {
    const { connection } = this.needs;
    this.following = following;
    if (following.incognito !== connection.incognito) connection.reopen(following.incognito);
    else this.askAgain();
  }

  changeRole(role: Role): void {
    if (this.room) this.needs.requests.send(joinRequest({ code: this.room.code, role }));
  }

  /** Asks to watch the same room with another caster's key, or with none. */
  watchWith(key: string | undefined): void {
    if (!this.invitation) return;
    this.inside = false;
    this.invitation = { ...this.invitation, key };
    this.enter(joinRequest(this.invitation), this.needs.connection.incognito);
  }

  /** A caster's or a watch-only view becomes a guest's, once its player has a place elsewhere. */
  castAsGuest(watchOnly = this.room?.watch_only): boolean {
    const { invitation, needs } = this;
    if (!invitation || !(invitation.key || watchOnly) || needs.connection.incognito) return false;
    if (watchOnly) this.guestAt = invitation.code;
    needs.hostedRooms.remove(invitation.code);
    this.join(invitation);
    return true;
  }

  /** The host has put this page out. It says why, and does not ask to come back. */
  putOut(reason: string, message: string): void {
    if (this.room && this.seat) this.needs.heldSeats.remove(this.room.code);
    this.inside = false;
    this.takeRefusal({ type: "error", about: "join", code: "not_allowed", reason, message });
  }

  exit(sayLeave: boolean): void {
    const { connection } = this.needs;
    const { following } = this;
    following?.end();
    if (following || connection.status === "replaced") connection.reopen();
    else if (sayLeave && this.busy) this.sayLeave();
    this.forgetRoom();
    // This goes last: a room that nothing led to would put its own code in the address bar.
    this.following = null;
  }

  /** Puts the room away, without a word to the server. What the page follows stays. */
  forgetRoom(): void {
    const { requests, departures } = this.needs;
    if (this.room) departures.adopt(this.room.code);
    requests.forget("join", "stop", "skip", "hide_code", "queue", ...LOBBY_REQUESTS);
    this.dropEntry();
    this.needs.exited();
    this.lastLeft = this.room?.code ?? this.lastLeft;
    // The room goes first: whatever follows it must never find a room with no invitation.
    this.room = null;
    this.invitation = this.request = null;
    this.refusal = this.seatAtRisk = null;
    this.inside = false;
  }

  /** Whether a request makes sense now. Most need the page to be in its room. */
  allows({ type }: ClientMessage): boolean {
    if (this.needs.departures.busy) return false;
    if (type === this.request?.type) return this.entry?.canSend?.() ?? true;
    return this.inside || ["rename", "forget", "report"].includes(type);
  }

  /** Asks to be let in, as each new connection must. */
  askAgain(): void {
    const { room, invitation, needs } = this;
    // While this tab was cut off, another may have taken a seat in the room that it watches.
    const watching = room && invitation?.role === "spectator" && !needs.connection.incognito;
    if (this.following) {
      if (needs.connection.status === "online" && !needs.departures.busy)
        this.following.connected();
    } else if (watching && needs.heldSeats.has(room.code)) this.join(invitation);
    else if (this.request) needs.requests.send(this.request);
  }

  /** Returns false for a room that this page has not asked for. */
  takeRoom(room: Room): boolean {
    const { connection, requests, heldSeats, hostedRooms, password } = this.needs;
    if (!this.wants(room)) return false;
    if (this.following && this.room && this.room.code !== room.code) this.forgetRoom();
    const { entry, invitation } = this;
    if (invitation && invitation.code !== room.code) this.needs.recoded(invitation.code, room.code);
    this.dropEntry();
    if (room.phase === "racing" && room.race !== this.room?.race)
      requests.forget(...LOBBY_REQUESTS);
    this.room = room;
    const { key } = this.following ?? invitation ?? {};
    const role = this.seat ? "racer" : "spectator";
    this.invitation = { code: room.code, role, key: this.seat ? undefined : key };
    this.request = this.following ? null : joinRequest(this.invitation);
    this.inside = true;
    password.dismiss();
    if (!connection.incognito) {
      heldSeats.note(room, this.seat);
      if (this.seat) hostedRooms.remove(room.code);
      else if (this.isHost) hostedRooms.add(room.code);
    }
    // An entry may lead back to a race that is already on.
    const followUps = room.phase === "racing" ? [] : (entry?.followUps ?? []);
    for (const request of followUps) requests.send(request);
    requests.flush();
    return true;
  }

  /** Returns true if the refusal has a screen or a prompt of its own. */
  takeRefusal(refusal: Refusal): boolean {
    const { entry, invitation, request } = this;
    if (!request || refusal.about !== request.type || this.inside) return false;
    if (refusal.reason === "still_racing" && this.castAsGuest()) return true;
    if (refusal.reason === "has_place" && this.castAsGuest(true)) return true;
    if (invitation && ["watch_only", "must_queue"].includes(refusal.reason)) {
      this.join({ code: invitation.code, role: "spectator" }, true);
      if (refusal.reason === "must_queue") this.needs.requests.send({ type: "queue" });
      return refusal.reason === "must_queue";
    }
    this.exit(false);
    if (invitation) this.refusal = { ...refusal, invitation };
    else if (entry && refusal.needs_password) this.needs.password.refused(entry, request);
    else this.needs.password.dismiss();
    return Boolean(invitation ?? refusal.needs_password);
  }

  private wants(room: Room): boolean {
    if (this.following) return this.following.leadsTo(room);
    const { player } = this.needs.connection.me;
    return this.isInvitedTo(room) || Boolean(this.entry?.leadsTo(room, player, this.lastLeft));
  }

  /** The host can change a room's code, and the old one still leads its own people to it. */
  private isInvitedTo({ code, role, host }: Room): boolean {
    if (!this.invitation) return false;
    if (this.room || code.toUpperCase() === this.invitation.code.toUpperCase()) return true;
    return (
      code !== this.lastLeft && (role !== "spectator" || host === this.needs.connection.me.player)
    );
  }

  private sayLeave(): void {
    const { room, seat, needs } = this;
    if (room && (seat || this.isHost) && !needs.connection.incognito) {
      needs.heldSeats.note(room, undefined);
      const racing = room.phase === "racing" && seat?.status === "racing";
      needs.departures.leave(room, racing, this.inside);
    } else if (!needs.departures.busy) {
      // Any other place ends with its connection, so this need not arrive.
      needs.connection.send({ type: "leave" });
    }
  }

  private enter(request: ClientMessage, incognito: boolean): void {
    const { connection, requests } = this.needs;
    if (incognito !== connection.incognito) connection.reopen(incognito);
    this.request = request;
    requests.send(request);
  }

  private dropEntry(): void {
    if (this.entry) this.needs.requests.forget(this.entry.request.type);
    this.endEntry?.();
    this.endEntry = undefined;
    this.entry = null;
  }
}

function joinRequest({ code, role, key, hostKey }: Invitation): ClientMessage {
  return {
    type: "join",
    room: code,
    role,
    ...(key && { key }),
    ...(hostKey && { host_key: hostKey }),
  };
}
