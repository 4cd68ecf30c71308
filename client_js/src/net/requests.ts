import type { ClientMessage } from "../protocol/index.ts";
import { RETRY_MS } from "./connection.ts";

/** The latest request of each type, kept until it is clear that it need not be sent again. */
export class Requests {
  private readonly latest = new Map<string, ClientMessage>();
  private readonly unsent = new Set<string>();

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
    this.attempt(request.type);
  }

  /** The store did not answer a request of this type. */
  sendAgainSoon(type: string): void {
    if (!this.latest.has(type)) return;
    this.unsent.add(type);
    setTimeout(() => this.attempt(type), RETRY_MS);
  }

  flush(): void {
    for (const type of [...this.unsent]) this.attempt(type);
  }

  /** Drops the requests of these types, which no longer mean what they meant. */
  forget(...types: string[]): void {
    for (const type of types) {
      this.latest.delete(type);
      this.unsent.delete(type);
    }
  }

  private attempt(type: string): void {
    const request = this.latest.get(type);
    if (request && this.unsent.has(type) && this.deliver(request)) this.unsent.delete(type);
  }
}
