import { observable } from "../platform/observable.ts";

/** The server allows 30 a second; staying under leaves room for frames that bunch in transit. */
const MOVES_A_SECOND = 25;
const RETRY_MS = 600;
/** Longer than the server takes to say that its store is away. */
const SILENCE_MS = 5000;

type Timer = ReturnType<typeof setTimeout>;

/** Gets a racer's moves to the server in order, at a pace it accepts, until each is acknowledged. */
export class Outbox {
  /** Every move of the race: move `n` is at index `n - 1`. */
  @observable accessor moves: string[] = [];
  @observable accessor acked = 0;
  private sent = 0;
  private online = false;
  private resting = false;
  private sentThisSecond = 0;
  private retry: Timer | undefined;

  constructor(private readonly send: (n: number, move: string) => void) {}

  /** Whether the server is within reach, and is known to hold every move. */
  get settled(): boolean {
    return this.online && this.acked === this.moves.length;
  }

  add(move: string): void {
    this.moves = [...this.moves, move];
    this.flush();
  }

  acknowledge(n: number): void {
    if (n <= this.acked) return;
    this.acked = n;
    this.sent = Math.max(this.sent, n);
    if (this.resting) return;
    this.stopRetry();
    this.flush();
  }

  /** Start again from the server's word: it holds the first `stored` of these moves. */
  reset(moves: string[], stored: number): void {
    const inFlightStillCounts = this.online && stored >= this.acked;
    this.sent = inFlightStillCounts ? Math.min(Math.max(this.sent, stored), moves.length) : stored;
    this.moves = moves;
    this.acked = stored;
    this.online = true;
    this.flush();
  }

  /** Forget move `n` and all that followed it. */
  withdraw(n: number): void {
    this.moves = this.moves.slice(0, n - 1);
    this.sent = Math.min(this.sent, this.moves.length);
  }

  /** Send everything again after a pause. One refusal brings a trail of others: they share it. */
  backOff(): void {
    if (this.resting || !this.online) return;
    this.stopRetry();
    this.resting = true;
    this.retryIn(RETRY_MS);
  }

  /** Send nothing until the next `reset`. */
  suspend(): void {
    this.online = false;
    this.stopRetry();
  }

  private flush(): void {
    while (this.online && !this.resting && this.sentThisSecond < MOVES_A_SECOND) {
      const move = this.moves[this.sent];
      if (move === undefined) break;
      this.sentThisSecond++;
      setTimeout(() => {
        this.sentThisSecond--;
        this.flush();
      }, 1000);
      this.send(++this.sent, move);
    }
    if (this.online && this.sent > this.acked && this.retry === undefined) this.retryIn(SILENCE_MS);
  }

  private retryIn(ms: number): void {
    this.retry = setTimeout(() => {
      this.stopRetry();
      this.sent = this.acked;
      this.flush();
    }, ms);
  }

  private stopRetry(): void {
    clearTimeout(this.retry);
    this.retry = undefined;
    this.resting = false;
  }
}
