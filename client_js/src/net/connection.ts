import { observable } from "../platform/observable.ts";
import type { Saved } from "../platform/storage.ts";
import type { ClientMessage, Refusal, ServerMessage, UnseenResult } from "../protocol/index.ts";
import { StoreClock } from "./clock.ts";
import type { Channel, Transport } from "./transport.ts";

/** `replaced`: a newer connection has the seat, and this one stays shut until `reopen`. */
export type Status = "connecting" | "online" | "offline" | "replaced";

/** What a connection needs of the device. */
export interface Device {
  transport: Transport;
  storage: Saved;
  /** Milliseconds on a steady clock. */
  now(): number;
}

export interface ConnectionListener {
  statusChanged(status: Status): void;
  receive(message: ServerMessage): void;
  /** The player that this page has been was deleted, here or elsewhere. */
  playerGone?(): void;
}

const NOBODY = { player: "", name: "" };

export const RETRY_MS = 1_000;
/** The operator may lift a ban before its time. */
const BAN_RETRY_MS = 5_000;
const PING_MS = 10_000;
/** Every message is answered, so this much silence after one means that the socket is dead. */
const SILENCE_MS = 8_000;
/** After a phone has slept its socket is most likely dead, so it gets less time to answer. */
const WAKE_SILENCE_MS = 2_500;

/** The wait before another try, spread out so that a restarted server is not rushed. */
export function backoff(failures: number, random: number): number {
  return Math.min(2_000, 400 * 2 ** failures) * (0.3 + 0.7 * random);
}

/** One guest's connection to the server. It says hello, keeps time, and comes back when it drops. */
export class Connection {
  readonly clock: StoreClock;
  @observable accessor status: Status = "connecting";
  /** A passing guest, who neither uses nor replaces the identity that this browser keeps. */
  @observable accessor incognito = false;
  @observable accessor token: string | null = null;
  /** Who the server says this is, and empty until it has. The name is kept nowhere else. */
  @observable accessor me = NOBODY;
  /** The results of this player's recorded runs that they have yet to dismiss. */
  @observable accessor unseen: UnseenResult[] = [];
  /** The build of the page that the server gives out. Empty until it has said. */
  @observable accessor release = "";
  /** Set while the server turns this player away. `until` is by this device's calendar. */
  @observable accessor ban: { reason: "banned" | "address_banned"; until: number } | null = null;
  private channel: Channel | null = null;
  private failures = 0;
  private helloAt = 0;
  private silence: number | undefined;
  private nextStep: number | undefined;
  private marks: { sent: number; reached(): void }[] = [];

  constructor(
    private readonly device: Device,
    private readonly listener: ConnectionListener,
  ) {
    this.clock = new StoreClock(device.now);
    // Earlier releases kept a copy of the name.
    device.storage.remove("name");
  }

  /** Starts afresh on a new channel, which is in no room. */
  reopen(incognito = this.incognito): void {
    if (incognito !== this.incognito) this.token = null;
    this.incognito = incognito;
    this.drop("connecting");
    this.connect();
  }

  /** Makes this browser the player who holds `token`. */
  adopt(token: string): void {
    this.token = token;
    this.device.storage.set("token", token);
    this.reopen();
  }

  /** Closes, until `reopen`. */
  close(): void {
    this.drop("connecting");
  }

  /** Checks the connection at once: a phone that wakes up may hold a socket that died long ago. */
  wake(): void {
    if (this.status === "online") {
      this.heard();
      this.expectAnswer(WAKE_SILENCE_MS);
      this.ping();
    } else if (this.status === "offline" && !this.channel) this.connect();
  }

  /** Returns false, having sent nothing, while the connection is down. */
  send(message: ClientMessage): boolean {
    if (this.status !== "online") return false;
    this.write(message);
    return true;
  }

  /** Calls back once all that has been sent is answered, since the server answers in order. */
  afterAnswers(reached: () => void): void {
    if (this.status !== "online") return;
    this.marks.push({ sent: Math.floor(this.clock.local()), reached });
    this.ping();
  }

  private connect(): void {
    clearTimeout(this.nextStep);
    this.channel = this.device.transport({
      opened: () => this.hello(),
      receive: (message) => this.read(message),
      closed: (replaced) => (replaced ? this.drop("replaced") : this.reconnect()),
    });
    this.expectAnswer();
  }

  private reconnect(): void {
    this.drop("offline");
    this.later(() => this.connect(), backoff(this.failures++, Math.random()));
  }

  private drop(status: Status): void {
    clearTimeout(this.nextStep);
    this.heard();
    this.channel?.close();
    this.channel = null;
    this.marks = [];
    this.setStatus(status);
  }

  private hello(): void {
    this.token ??= this.incognito ? null : this.device.storage.get("token");
    const { token } = this;
    this.helloAt = this.clock.local();
    // A name here would undo a change made on another device, or bring back a deleted one.
    this.write({ type: "hello", ahead: true, ...(token && { token }) });
  }

  private ping(): void {
    this.write({ type: "ping", sent: Math.floor(this.clock.local()) });
    this.later(() => this.ping(), PING_MS);
  }

  private read(message: ServerMessage): void {
    this.heard();
    if (message.type === "pong") {
      this.failures = 0;
      this.clock.learn(Number(message.sent), message.now);
      if ((this.marks[0]?.sent ?? Infinity) <= Number(message.sent)) this.marks.shift()?.reached();
    } else if (message.type === "forgotten") {
      this.device.storage.clear();
      this.token = null;
      this.reopen();
      this.forgetPlayer();
    } else if (message.type === "welcome") {
      if (this.me.player && this.token && message.token !== this.token) this.forgetPlayer();
      // Another tab may have changed who this browser is, and this one must not change it back.
      const kept = this.incognito ? null : this.device.storage.get("token");
      const outdated = kept !== null && kept !== this.token;
      if (outdated && message.token !== this.token) {
        this.adopt(kept);
        return;
      }
      this.ban = null;
      this.token = message.token;
      this.release = message.release;
      this.unseen = message.unseen ?? [];
      this.me = { player: message.player, name: message.name };
      if (!this.incognito && !outdated) this.device.storage.set("token", message.token);
      this.listener.receive(message);
      if (this.status === "online") return;
      this.clock.learn(this.helloAt, message.now);
      this.ping();
      this.setStatus("online");
    } else if (message.type === "error" && this.status !== "online") {
      // Only hello is in flight.
      this.helloRefused(message);
    } else {
      this.listener.receive(message);
    }
  }

  private helloRefused({ reason, wait_ms }: Refusal): void {
    let wait = RETRY_MS;
    if (wait_ms && (reason === "banned" || reason === "address_banned")) {
      this.ban = { reason, until: Date.now() + wait_ms };
      wait = Math.min(wait_ms, BAN_RETRY_MS);
    }
    this.setStatus("offline");
    this.later(() => this.hello(), wait);
  }

  private forgetPlayer(): void {
    this.me = NOBODY;
    this.unseen = [];
    this.listener.playerGone?.();
  }

  private write(message: ClientMessage): void {
    this.channel?.send(message);
    this.expectAnswer();
  }

  private expectAnswer(ms = SILENCE_MS): void {
    this.silence ??= setTimeout(() => this.reconnect(), ms);
  }

  private heard(): void {
    clearTimeout(this.silence);
    this.silence = undefined;
  }

  private later(step: () => void, ms: number): void {
    clearTimeout(this.nextStep);
    this.nextStep = setTimeout(step, ms);
  }

  private setStatus(status: Status): void {
    if (status === this.status) return;
    this.status = status;
    this.listener.statusChanged(status);
  }
}
