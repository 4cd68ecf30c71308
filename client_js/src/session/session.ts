import type { ReadonlySignal } from "@preact/signals";
import { Connection, type Device, type Status } from "../net/connection.ts";
import { Pacer } from "../net/pacer.ts";
import { Requests } from "../net/requests.ts";
import type { AddressBar } from "../platform/invitation.ts";
import { observable } from "../platform/observable.ts";
import type { Refusal, Room, ServerMessage } from "../protocol/index.ts";
import { refusalText, t } from "../text/index.ts";
import { Departures } from "./departures.ts";
import type { Following } from "./following.ts";
import { HeldSeats } from "./held-seats.ts";
import { HostedRooms } from "./hosted-rooms.ts";
import { Hosting } from "./hosting.ts";
import { KnownSeeds } from "./known-seeds.ts";
import { Lesson } from "./lesson.ts";
import { Membership } from "./membership.ts";
import { Notices } from "./notices.ts";
import { ServerPassword } from "./password.ts";
import { RaceTracker } from "./race-tracker.ts";
import { Reactions } from "./reactions.ts";
import { RoomAddress } from "./room-address.ts";
import { UnsentStore } from "./unsent.ts";

/** Reasons to try again that may last, so that the person should know them. */
const LONG_WAITS = ["server_full", "newer_data"];

/** What a session needs of the page around it. */
export interface Environment extends Device {
  addressBar: AddressBar;
  hidden: ReadonlySignal<boolean>;
  /** The build of this page, as the server that sent it named it. */
  release: string;
}

/** What a session asks of the race modes, none of which it knows. */
export interface ModeHooks {
  /** Returns true if a mode has dealt with the message, which then goes no further. */
  intercept(message: ServerMessage, session: Session): boolean;
  /** What the page's address names, if that is something to follow. */
  followingAtAddress(session: Session): Following | undefined;
  hasSecretDeal(room: Room): boolean;
  /** Whether the room's host has any controls. */
  isHosted(room: Room): boolean;
}

/** Builds the parts of one page's state, and hands each message to the part that it is for. */
export class Session {
  readonly notices = new Notices();
  readonly requests = new Requests(
    (it) => this.membership.allows(it) && !this.lesson.holds(it) && this.connection.send(it),
  );
  readonly connection: Connection;
  readonly heldSeats: HeldSeats;
  readonly lesson: Lesson;
  readonly knownSeeds: KnownSeeds;
  readonly password: ServerPassword;
  readonly reactions: Reactions;
  readonly races: RaceTracker;
  readonly departures: Departures;
  readonly membership: Membership;
  readonly hosting: Hosting;
  readonly address: RoomAddress;
  /** How many of this page's players have been deleted. What was fetched before may name them. */
  @observable accessor deletions = 0;
  private readonly pacer: Pacer;
  private lastPlayer = "";

  constructor(
    readonly environment: Environment,
    private readonly modes: ModeHooks,
  ) {
    const { storage, addressBar, now } = environment;
    const { notices, requests } = this;
    this.pacer = new Pacer(now, (message) => this.route(message));
    const connection = new Connection(environment, {
      statusChanged: (status) => this.statusChanged(status),
      receive: (message) => this.pacer.add(message, this.canWait(message)),
      playerGone: () => this.playerGone(),
    });
    this.connection = connection;
    this.heldSeats = new HeldSeats(storage);
    this.lesson = new Lesson(storage, () => requests.flush());
    this.knownSeeds = new KnownSeeds(storage);
    this.password = new ServerPassword(storage);
    this.reactions = new Reactions(storage);
    const viewer = { me: () => connection.me.player, now: () => connection.clock.now() };
    const unsent = new UnsentStore(storage, viewer.me, viewer.now);
    this.departures = new Departures({
      connection,
      unsent,
      notices,
      ownRoom: () => {
        const { invitation } = this.membership;
        return invitation?.role === "racer" ? invitation.code : undefined;
      },
      free: () => {
        this.membership.askAgain();
        requests.flush();
      },
    });
    this.races = new RaceTracker({
      ...viewer,
      unsent,
      notices,
      requests,
      hasSecretDeal: modes.hasSecretDeal,
      send: (message) => this.membership.inside && connection.send(message),
    });
    const hostedRooms = new HostedRooms(storage);
    this.membership = new Membership({
      connection,
      requests,
      departures: this.departures,
      heldSeats: this.heldSeats,
      hostedRooms,
      password: this.password,
      overlay: addressBar.overlay,
      exited: () => {
        this.races.clear();
        this.lesson.clear();
      },
      recoded: (from, to) => {
        this.heldSeats.remove(from);
        hostedRooms.remove(from);
        unsent.move(from, to);
      },
    });
    this.hosting = new Hosting({
      connection,
      membership: this.membership,
      notices,
      overlay: addressBar.overlay,
      isHosted: modes.isHosted,
    });
    this.address = new RoomAddress(addressBar, storage, this.membership, connection, requests, () =>
      modes.followingAtAddress(this),
    );
  }

  start(): void {
    const { addressBar, hidden } = this.environment;
    addressBar.listen(() => this.address.follow());
    hidden.subscribe((away) => (away ? this.unreadyIfHidden() : this.connection.wake()));
    this.connection.reopen(this.membership.comesIncognito(addressBar.invitation()));
    this.address.follow();
  }

  /** Leaves the room, or the way to one, for the home page. */
  readonly leave = (): void => {
    this.membership.exit(true);
    if (this.connection.incognito) this.connection.reopen(false);
    this.environment.addressBar.show(null);
  };

  private statusChanged(status: Status): void {
    this.pacer.flush();
    this.membership.inside = false;
    this.membership.lastLeft = null;
    this.hosting.forget();
    if (status !== "online") {
      this.races.current?.play?.disconnected();
      this.requests.disconnected();
      this.membership.following?.disconnected();
    }
    this.departures.statusChanged();
    if (status !== "replaced") return;
    this.membership.castAsGuest();
    // The game goes on elsewhere, so a move on this table would be a move on an old position.
    if (!this.races.current?.over) this.races.clear();
  }

  /** The room as last seen has the deleted name, and the next guest has no claim to its seat. */
  private playerGone(): void {
    const { room, invitation } = this.membership;
    this.deletions++;
    if (!room || !invitation) return;
    if (this.membership.following) {
      this.heldSeats.note(room, undefined);
      this.membership.forgetRoom();
      return;
    }
    if (invitation.role === "spectator") {
      this.membership.join(invitation, true);
      return;
    }
    this.heldSeats.note(room, undefined);
    this.membership.exit(false);
    this.environment.addressBar.show(null);
    this.notices.show(t.session.noLongerInRoom);
  }

  /** A `welcome` answers `hello` or `rename`, or tells of a rename made on another device. */
  private takeWelcome(player: string): void {
    // What was asked for one player must not be done to the next.
    if (this.lastPlayer && this.lastPlayer !== player) this.requests.forget("rename", "forget");
    this.lastPlayer = player;
    this.requests.answered("rename");
  }

  private canWait(message: ServerMessage): boolean {
    if (message.type === "chances" || message.type === "story") return true;
    if (message.type !== "room") {
      return "player" in message && message.player !== this.connection.me.player;
    }
    // Each move of the last racer still playing brings a `room`, since it puts the end back.
    const { inside, room } = this.membership;
    return inside && message.phase === "racing" && room?.phase === "racing";
  }

  private route(message: ServerMessage): void {
    const { membership } = this;
    this.notices.storeAway = message.type === "error" && message.code === "unavailable";
    this.requests.heard();
    if (message.type === "welcome") this.takeWelcome(message.player);
    if (message.type === "left") membership.lastLeft = null;
    if (this.departures.receive(message) || this.modes.intercept(message, this)) return;
    if (membership.following?.receive(message) || this.hosting.receive(message)) return;
    if (message.type === "error") this.takeRefusal(message);
    if (message.type === "room") {
      const before = membership.room;
      if (!membership.takeRoom(message)) return;
      if (!membership.following) this.hosting.follow(before, message);
      this.lesson.follow(message, membership.seat);
      this.knownSeeds.note(message);
      this.races.follow(message, membership.seat?.status === "racing");
      this.unreadyIfHidden();
      membership.following?.roomChanged();
    } else if (message.type === "reaction") {
      this.reactions.show(message.player, message.reaction);
    } else if (message.type === "reported") {
      this.requests.answered("report");
      this.notices.show(t.report.sent);
    } else if (message.type === "left" && message.reason && membership.room) {
      this.leave();
      this.notices.show(t.session.noLongerInRoom);
    } else if ("race" in message) {
      this.races.receive(message);
    }
  }

  private takeRefusal(refusal: Refusal): void {
    const { code, about } = refusal;
    // The table deals with its own moves, and a reaction that misses its moment is best dropped.
    if (!about || about === "move" || about === "react") return;
    const rejoinLater = code === "too_fast" && about === "join" && this.membership.room;
    if (code === "unavailable" || rejoinLater || (code === "too_fast" && about === "stop")) {
      this.requests.sendAgainSoon(about);
      if (LONG_WAITS.includes(refusal.reason)) this.notices.show(refusalText(refusal));
      return;
    }
    this.requests.answered(about);
    // What these asked for is so already, as after a double tap.
    if ((about === "stop" && code === "not_racing") || refusal.reason === "no_such_seat") return;
    if (!this.membership.takeRefusal(refusal)) this.notices.show(refusalText(refusal));
  }

  /** Someone who has switched apps to send the link must not have the race start without them. */
  private unreadyIfHidden(): void {
    const { room, seat } = this.membership;
    if (this.environment.hidden.value && room?.phase === "lobby" && seat?.ready) {
      this.requests.send({ type: "ready", ready: false });
    }
  }
}
