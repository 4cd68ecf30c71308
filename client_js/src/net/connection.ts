import { decode, encode } from "@msgpack/msgpack";
import { forgetAll, recall, remember } from "../platform/storage.ts";
import type { ClientMessage, ServerMessage } from "../protocol/index.ts";
import { StoreClock } from "./clock.ts";

/** `replaced`: a newer connection has the seat, and this one stays shut until `reopen`. */
export type Status = "connecting" | "online" | "offline" | "replaced";

export interface Listener {
  statusChanged(status: Status): void;
  receive(message: ServerMessage): void;
}

export const RETRY_MS = 1_000;
const PING_MS = 10_000;
/** Every message is answered, so this much silence after one means that the socket is dead. */
const SILENCE_MS = 8_000;
const SEAT_TAKEN = 4001;

/** The wait before another try, spread out so that a restarted server is not rushed. */
export function backoff(failures: number, random: number): number {
  return Math.min(3_000, 400 * 2 ** failures) * (0.3 + 0.7 * random);
}

/** One guest's line to the server. It says hello, keeps time, and comes back when it drops. */
export class Connection {
  readonly clock = new StoreClock();
  status: Status = "connecting";
  /** A passing guest, who neither uses nor replaces the identity that this browser keeps. */
  incognito = false;
  token: string | null = null;
  private socket: WebSocket | null = null;
  private failures = 0;
  private helloAt = 0;
  private silence: number | undefined;
  private nextStep: number | undefined;

  constructor(
    private readonly url: string,
    private readonly listener: Listener,
  ) {}

  /** Starts afresh on a new socket, which is in no room. */
  reopen(incognito = this.incognito): void {
    if (incognito !== this.incognito) this.token = null;
    this.incognito = incognito;
    this.drop("connecting");
    this.dial();
  }

  /** Makes this browser the player who holds `token`. */
  adopt(token: string): void {
    this.token = token;
    remember("token", token);
    this.reopen();
  }

  /** Hangs up, until `reopen`. */
  close(): void {
    this.drop("connecting");
  }

  /** Checks the line at once: a phone that wakes up may hold a socket that died long ago. */
  wake(): void {
    if (this.status === "online") this.ping();
    else if (this.status === "offline" && !this.socket) this.dial();
  }

  /** Returns false, having sent nothing, while the line is down. */
  send(message: ClientMessage): boolean {
    if (this.status !== "online") return false;
    this.write(message);
    return true;
  }

  private dial(): void {
    clearTimeout(this.nextStep);
    const socket = new WebSocket(this.url, "rainbow.v1");
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.hello(recall("name"));
    socket.onmessage = (event) => this.read(decode(event.data) as ServerMessage);
    socket.onclose = (event) => (event.code === SEAT_TAKEN ? this.drop("replaced") : this.redial());
    this.socket = socket;
    this.expectAnswer();
  }

  private redial(): void {
    this.drop("offline");
    this.later(() => this.dial(), backoff(this.failures++, Math.random()));
  }

  private drop(status: Status): void {
    clearTimeout(this.nextStep);
    this.heard();
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
      this.socket = null;
    }
    this.become(status);
  }

  private hello(name: string | null): void {
    this.token ??= this.incognito ? null : recall("token");
    const { token } = this;
    this.helloAt = this.clock.local();
    // A name sent with a token would undo a change made on another device.
    this.write({ type: "hello", ...(token ? { token } : name && { name }) });
  }

  private ping(): void {
    this.write({ type: "ping", sent: Math.floor(this.clock.local()) });
    this.later(() => this.ping(), PING_MS);
  }

  private read(message: ServerMessage): void {
    this.heard();
    if (message.type === "pong") {
      this.failures = 0;
      this.clock.learn(message.sent, message.now);
    } else if (message.type === "forgotten") {
      forgetAll();
      this.token = null;
      this.reopen();
    } else if (message.type === "welcome") {
      // Another tab may have changed who this browser is, and this one must not change it back.
      const kept = this.incognito ? null : recall("token");
      const outdated = kept !== null && kept !== this.token;
      if (outdated && message.token !== this.token) {
        this.adopt(kept);
        return;
      }
      this.token = message.token;
      if (!this.incognito && !outdated) {
        remember("token", message.token);
        remember("name", message.name);
      }
      this.listener.receive(message);
      if (this.status === "online") return;
      this.clock.learn(this.helloAt, message.now);
      this.ping();
      this.become("online");
    } else if (message.type === "error" && this.status !== "online") {
      // Only hello is in flight. A kept name that the server refuses must not lock its owner out.
      const name = message.code === "bad_message" ? null : recall("name");
      this.become("offline");
      this.later(() => this.hello(name), RETRY_MS);
    } else {
      this.listener.receive(message);
    }
  }

  private write(message: ClientMessage): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(encode(message));
    this.expectAnswer();
  }

  private expectAnswer(): void {
    this.silence ??= setTimeout(() => this.redial(), SILENCE_MS);
  }

  private heard(): void {
    clearTimeout(this.silence);
    this.silence = undefined;
  }

  private later(step: () => void, ms: number): void {
    clearTimeout(this.nextStep);
    this.nextStep = setTimeout(step, ms);
  }

  private become(status: Status): void {
    if (status === this.status) return;
    this.status = status;
    this.listener.statusChanged(status);
  }
}
