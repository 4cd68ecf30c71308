import { RETRY_MS } from "../../net/connection.ts";
import { observable } from "../../platform/observable.ts";
import type * as wire from "../../protocol/index.ts";

export type OrganiserRequest =
  | wire.StartEvent
  | wire.ConfigureEvent
  | wire.CloseEntry
  | wire.PauseEvent
  | wire.EndRound
  | wire.EndEvent
  | wire.RenameEntrant
  | wire.RemoveEntrant
  | wire.RenewEventKeys;

interface Needs {
  /** Returns false when the request cannot go now. */
  send(request: OrganiserRequest): boolean;
  afterAnswers(then: () => void): void;
}

/**
 * An organiser's requests, sent one at a time and kept until each is answered. An `event` may be
 * news and not an answer, so a request is done when its turn has passed with no refusal.
 */
export class Orders {
  @observable accessor waiting: readonly OrganiserRequest[] = [];
  private state: "idle" | "sent" | "resting" = "idle";
  private retry: number | undefined;

  constructor(private readonly needs: Needs) {}

  /** A second tap adds nothing. */
  add(request: OrganiserRequest): void {
    if (JSON.stringify(request) === JSON.stringify(this.waiting.at(-1))) return;
    this.waiting = [...this.waiting, request];
    this.flush();
  }

  flush(): void {
    const [request] = this.waiting;
    if (!request || this.state !== "idle" || !this.needs.send(request)) return;
    this.state = "sent";
    this.needs.afterAnswers(() => {
      if (this.state !== "sent" || this.waiting[0] !== request) return;
      this.state = "idle";
      this.waiting = this.waiting.slice(1);
      this.flush();
    });
  }

  isAbout({ about }: wire.Refusal): boolean {
    return this.state === "sent" && about === this.waiting[0]?.type;
  }

  sendAgainSoon(): void {
    this.state = "resting";
    this.retry = setTimeout(() => {
      this.state = "idle";
      this.flush();
    }, RETRY_MS);
  }

  disconnected(): void {
    clearTimeout(this.retry);
    this.state = "idle";
  }
}
