import { type Connection, RETRY_MS } from "../net/connection.ts";
import { observable } from "../platform/observable.ts";
import type { Room, ServerMessage } from "../protocol/index.ts";
import { t } from "../text/index.ts";
import { Departure } from "./departure.ts";
import type { Notices } from "./notices.ts";
import type { Unsent, UnsentStore } from "./unsent.ts";

/** By then the server has freed the seat, and the person may have a new one on another device. */
const LEAVE_KEPT_MS = 600_000;

interface Needs {
  connection: Connection;
  unsent: UnsentStore;
  notices: Pick<Notices, "show">;
  /** The room in which the page has a seat or is asking for one. Its race sends its own moves. */
  ownRoom(): string | undefined;
  /** Called on each new connection, once it is free for the page's own requests. */
  free(): void;
}

/**
 * Every Leave and Stop that is still owed to a room the page has gone from. A new connection
 * carries them out before anything else, since a `seek` or `daily` would lead back to that room.
 */
export class Departures {
  /** Whether there is a Leave that the server has not confirmed. */
  @observable accessor leaving = false;
  private current: Departure | null = null;
  /** The room left by a plain `leave` on this connection, until `left` comes. */
  private asked: string | null = null;
  /** Rooms whose Stop is this page's to send. Any other is from a tab that still shows its table. */
  private readonly ours: Set<string>;
  /** Rooms in which another connection took the seat from this one, to do the same work. */
  private readonly handedOver = new Set<string>();

  constructor(private readonly needs: Needs) {
    const found = needs.unsent.all();
    this.ours = new Set(found.filter(({ stop }) => stop).map(({ code }) => code));
    this.leaving = found.some(({ leave }) => leave);
  }

  get busy(): boolean {
    return this.current !== null;
  }

  /** Gives up the player's place in a room. `inside`: the server has this connection in it. */
  leave(room: Room, racing: boolean, inside: boolean): void {
    const { connection, unsent } = this.needs;
    const record = unsent.of(room);
    const moves = racing ? record.moves : [];
    unsent.update(record, { leave: true, stop: racing, moves });
    this.handedOver.delete(room.code);
    this.leaving = true;
    if (inside && !moves.length && connection.send({ type: "leave" })) this.asked = room.code;
    else if (connection.status === "online") connection.reopen();
  }

  /** The page has gone from this room, with or without leaving it. */
  adopt(code: string): void {
    this.ours.add(code);
  }

  /** Someone who comes back to a room keeps their seat in it. A Stop stands, since it is final. */
  cancelLeave(code: string): void {
    const { connection, unsent } = this.needs;
    for (const record of unsent.all()) {
      if (record.code === code && record.leave) unsent.update(record, { leave: false });
    }
    if (this.current?.unsent.code === code) connection.reopen();
    this.recount();
  }

  statusChanged(): void {
    const { connection } = this.needs;
    const interrupted = this.current;
    interrupted?.cancel();
    this.current = this.asked = null;
    if (connection.status === "online") this.next();
    else if (connection.status === "replaced" && interrupted) {
      this.handedOver.add(interrupted.unsent.code);
      connection.reopen();
    }
  }

  /** Returns true for a message that is about a departure alone. */
  receive(message: ServerMessage): boolean {
    const { connection, unsent } = this.needs;
    if (this.current) {
      this.current.receive(message);
      return true;
    }
    const record = this.asked ? unsent.find(this.asked) : undefined;
    if (record && message.type === "left" && !message.reason) {
      this.asked = null;
      unsent.remove(record);
      this.recount();
    } else if (record && message.type === "error" && message.about === "leave") {
      setTimeout(() => this.asked === record.code && connection.reopen(), RETRY_MS);
    } else {
      return false;
    }
    return true;
  }

  private next(): void {
    const { connection, unsent, notices, free } = this.needs;
    if (!connection.incognito) this.dropExpired();
    this.recount();
    const record = this.owed()[0];
    if (!record) {
      free();
      return;
    }
    this.current = new Departure(record, {
      send: (message) => connection.send(message),
      notify: (text) => notices.show(text),
      done: () => {
        this.current?.cancel();
        this.current = null;
        unsent.remove(record);
        // After a Stop the connection is still in the room, and hanging up keeps the seat.
        if (record.leave) this.next();
        else connection.reopen();
      },
    });
    this.current.begin();
  }

  private elsewhere(): Unsent[] {
    return this.needs.unsent.all().filter(({ code }) => code !== this.needs.ownRoom());
  }

  private owed(): Unsent[] {
    const { player } = this.needs.connection.me;
    return this.elsewhere()
      .filter((it) => it.player === player && !this.handedOver.has(it.code))
      .filter((it) => it.leave || (it.stop && this.ours.has(it.code)));
  }

  private dropExpired(): void {
    const { connection, unsent, notices } = this.needs;
    for (const record of this.elsewhere()) {
      if (connection.clock.now() < record.endsAt + (record.leave ? LEAVE_KEPT_MS : 0)) continue;
      unsent.remove(record);
      const mine = record.player === connection.me.player;
      if (mine && record.moves.length) notices.show(t.waiting.movesInDoubt);
    }
  }

  private recount(): void {
    this.leaving = this.owed().some(({ leave }) => leave);
  }
}
