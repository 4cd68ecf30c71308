import type { Saved } from "../platform/storage.ts";

const KEY = "automatic";
/** Enough for several tries, each with every card sent up. */
const MOST_KEPT = 200;

/**
 * Which moves of a race the page made by itself. The server cannot tell, so they are kept in
 * storage, where a reloaded page or another tab finds them.
 */
export class AutomaticLog {
  constructor(
    private readonly storage: Saved,
    private readonly race: string,
  ) {}

  has(n: number, move: string): boolean {
    return this.entries().includes(this.entry(n, move));
  }

  /** The player's own moves are noted too, as a number is used again after a refusal. */
  note(n: number, move: string, automatic: boolean): void {
    if (this.has(n, move) === automatic) return;
    const entry = this.entry(n, move);
    const others = this.entries().filter((each) => each !== entry);
    this.storage.set(KEY, (automatic ? [...others, entry] : others).slice(-MOST_KEPT).join(","));
  }

  /** How many times to undo, to take back the player's last move and all that followed it. */
  undosAfter(moves: readonly string[]): number {
    const standing: [n: number, move: string][] = [];
    for (const [index, move] of moves.entries()) {
      if (move === "restart") standing.length = 0;
      else if (move === "undo") standing.pop();
      else standing.push([index + 1, move]);
    }
    const own = standing.reverse().findIndex(([n, move]) => !this.has(n, move));
    return Math.max(own, 0) + 1;
  }

  private entry(n: number, move: string): string {
    return `${this.race} ${n} ${move}`;
  }

  private entries(): string[] {
    return this.storage.get(KEY)?.split(",") ?? [];
  }
}
