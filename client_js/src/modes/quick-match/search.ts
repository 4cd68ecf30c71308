import { StoreClock } from "../../net/clock.ts";
import type { Refusal, Room } from "../../protocol/index.ts";

/** How long to wait when the server says to, but not for how long. */
const UNSAID_WAIT_S = 10;

/** Where this page stands in the queue for a quick match. */
export class Search {
  /** Never set, and so this device's own: a search may begin before the store's time is known. */
  readonly clock = new StoreClock();
  /** When the person began to look. It lasts through reconnects, as their patience does not. */
  began = 0;
  /** Whether the server has this page in the queue, so that the next room is its match. */
  queued = false;
  /** After a match in which they made no move, when they may look again. */
  barredUntil: number | null = null;
  /** Whether this search follows an opponent's leaving the countdown. */
  jilted = false;
  private wait: number | undefined;

  begin(): void {
    this.end();
    this.began = this.clock.now();
    this.jilted = false;
  }

  end(): void {
    clearTimeout(this.wait);
    this.queued = false;
    this.barredUntil = null;
  }

  /** Sits out the wait that the refusal names. */
  bar({ wait_ms }: Refusal, then: () => void): void {
    const ms = wait_ms ?? UNSAID_WAIT_S * 1000;
    this.end();
    this.barredUntil = this.clock.now() + ms;
    this.wait = setTimeout(() => {
      this.begin();
      then();
    }, ms);
  }

  /** A seeker who is still in a match is sent back to it, without joining the queue. */
  found(room: Room, me: string): boolean {
    const status = room.seats.find((seat) => seat.player === me && !seat.left)?.status;
    return this.queued || (room.kind === "match" && (status === "waiting" || status === "racing"));
  }
}

/** Whether a room that was a quick match went back to its lobby without a race. */
export function fellThrough(room: Room): boolean {
  return room.phase === "lobby" && room.last_race === null;
}
