// The operator's own connection. It has no player, so no ban can keep the operator out.
import { backoff } from "../../net/connection.ts";
import type { Channel, Transport } from "../../net/transport.ts";
import { observable } from "../../platform/observable.ts";
import type { ClientMessage, OperatorView, Refusal, ServerMessage } from "../../protocol/index.ts";

const REFRESH_MS = 4_000;
const SILENCE_MS = 10_000;

/** Where the secret is kept over a reload. */
export interface SecretStore {
  read(): string | null;
  write(secret: string | null): void;
}

/** `lost`: the connection went first, so the request may or may not have been carried out. */
export type Failure = Refusal | "lost";

export class OperatorConnection {
  @observable accessor secret: string | null = null;
  @observable accessor view: OperatorView | null = null;
  /** Why signing in was refused. */
  @observable accessor refusal: Refusal | null = null;
  /** Why the view is not being kept up to date. */
  @observable accessor trouble: Failure | null = null;
  private find = "";
  private channel: Channel | null = null;
  private signedIn = false;
  private failures = 0;
  private nextStep: number | undefined;
  /** The server answers each request with one message, in order. */
  private waiting: ((answer: ServerMessage | "lost") => void)[] = [];

  constructor(
    private readonly transport: Transport,
    private readonly kept: SecretStore,
  ) {
    // An empty secret is no guess, and its refusal says whether the page is closed.
    this.signIn(kept.read() ?? "");
  }

  signIn(secret: string): void {
    this.close();
    this.secret = secret;
    this.refusal = null;
    this.channel = this.transport({
      opened: () => this.offer(secret),
      receive: (message) => this.waiting.shift()?.(message),
      closed: () => this.reconnect(),
    });
    this.later(() => this.reconnect(), SILENCE_MS);
  }

  signOut(): void {
    this.close();
    this.secret = this.view = this.trouble = null;
    this.kept.write(null);
  }

  close(): void {
    clearTimeout(this.nextStep);
    this.channel?.close();
    this.channel = null;
    this.signedIn = false;
    for (const answer of this.waiting.splice(0)) answer("lost");
  }

  search(text: string): void {
    this.find = text;
    this.refresh();
  }

  /** Stops at the first that fails. None is sent again by itself. */
  async act(...requests: ClientMessage[]): Promise<Failure | null> {
    let failure: Failure | null = null;
    for (const request of requests) {
      const answer = this.signedIn ? await this.ask(request) : "lost";
      if (answer === "lost" || answer.type === "error") failure = answer;
      if (failure) break;
    }
    await this.refresh();
    return failure;
  }

  private async offer(secret: string): Promise<void> {
    clearTimeout(this.nextStep);
    const answer = await this.ask({ type: "operator_sign_in", secret });
    if (answer === "lost") return;
    if (answer.type !== "error") {
      this.signedIn = true;
      this.failures = 0;
      this.kept.write(secret);
      this.refresh();
    } else if (answer.code === "unavailable") {
      this.reconnect(answer);
    } else {
      this.signOut();
      if (secret || answer.reason === "operator_off") this.refusal = answer;
    }
  }

  private async refresh(): Promise<void> {
    if (!this.signedIn) return;
    const answer = await this.ask({ type: "operator_look", find: this.find });
    if (answer === "lost") return;
    this.trouble = answer.type === "error" ? answer : null;
    if (answer.type === "operator_view") this.view = answer;
    this.later(() => this.refresh(), REFRESH_MS);
  }

  private ask(request: ClientMessage): Promise<ServerMessage | "lost"> {
    const silence = setTimeout(() => this.reconnect(), SILENCE_MS);
    this.channel?.send(request);
    return new Promise((resolve) => {
      this.waiting.push((answer) => {
        clearTimeout(silence);
        resolve(answer);
      });
    });
  }

  private reconnect(why: Failure = "lost"): void {
    const { secret } = this;
    this.close();
    this.trouble = why;
    if (secret !== null)
      this.later(() => this.signIn(secret), backoff(this.failures++, Math.random()));
  }

  private later(step: () => void, ms: number): void {
    clearTimeout(this.nextStep);
    this.nextStep = setTimeout(step, ms);
  }
}
