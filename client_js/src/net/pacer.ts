import { batch } from "@preact/signals";
import type { ServerMessage } from "../protocol/index.ts";

const BURST_MS = 30;
/** About as long as a card takes to slide, so drawing more often would show no more. */
const PACE_MS = 200;

/**
 * Others' moves can come faster than a slow device draws them, and it must not fall behind. So
 * messages that can wait are handed on in batches, each drawn once. Their order is kept.
 */
export class Pacer {
  private readonly queue: ServerMessage[] = [];
  private timer: number | undefined;
  private restUntil = 0;

  constructor(
    private readonly now: () => number,
    private readonly handle: (message: ServerMessage) => void,
  ) {}

  add(message: ServerMessage, canWait: boolean): void {
    this.queue.push(message);
    if (canWait)
      this.timer ??= setTimeout(this.tick, Math.max(BURST_MS, this.restUntil - this.now()));
    else this.flush();
  }

  flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    batch(() => this.queue.splice(0).forEach(this.handle));
  }

  private readonly tick = () => {
    this.restUntil = this.now() + PACE_MS;
    this.flush();
  };
}
