import { observable } from "../platform/observable.ts";
import type { ClientMessage } from "../protocol/index.ts";
import { RETRY_MS } from "./connection.ts";

/** These may be lost with a socket, and nothing on the page would lead the person to ask again. */
const UNTIL_ANSWERED = ["rename", "forget", "report"];
/** These do no harm twice, so they go again if their socket dies without another word. */
const UNTIL_HEARD = ["ready", "configure"];

/** The latest request of each type, kept until it is clear that it need not be sent again. */
export class Requests {
  /** The types of request that go again on each new connection, until they are answered. */
  @observable accessor awaited: readonly string[] = [];
  private readonly latest = new Map<string, ClientMessage>();
  private readonly unsent = new Set<string>();
  private readonly unheard = new Set<string>();

  /** `deliver` returns false when the request cannot go now. */
  constructor(private readonly deliver: (request: ClientMessage) => boolean) {}

  send(request: ClientMessage): void {
    const earlier = this.unsent.has(request.type) ? this.latest.get(request.type) : undefined;
    const merged =
      request.type === "configure" && earlier?.type === "configure"
        ? { ...request, settings: { ...earlier.settings, ...request.settings } }
        : request;
    this.latest.set(request.type, merged);
    this.unsent.add(request.type);
    if (UNTIL_ANSWERED.includes(request.type)) this.awaited = [...this.awaited, request.type];
    this.attempt(request.type);
  }

  /** The store did not answer a request of this type. */
  sendAgainSoon(type: string): void {
    if (!this.latest.has(type)) return;
    this.unsent.add(type);
    setTimeout(() => this.attempt(type), RETRY_MS);
  }

  /** An answer that comes while the latest request is still unsent is not its answer. */
  answered(type: string): void {
    if (this.awaited.includes(type) && !this.unsent.has(type)) this.forget(type);
  }

  /** The server has sent something, so the socket was alive. */
  heard(): void {
    this.unheard.clear();
  }

  disconnected(): void {
    for (const type of [...this.awaited, ...this.unheard]) this.unsent.add(type);
  }

  flush(): void {
    for (const type of [...this.unsent]) this.attempt(type);
  }

  /** Drops the requests of these types, which no longer mean what they meant. */
  forget(...types: string[]): void {
    for (const type of types) {
      this.latest.delete(type);
      this.unsent.delete(type);
      this.unheard.delete(type);
      if (this.awaited.includes(type)) this.awaited = this.awaited.filter((it) => it !== type);
    }
  }

  private attempt(type: string): void {
    const request = this.latest.get(type);
    if (!request || !this.unsent.has(type) || !this.deliver(request)) return;
    this.unsent.delete(type);
    if (UNTIL_HEARD.includes(type)) this.unheard.add(type);
  }
}
