import { observable } from "../platform/observable.ts";
import type { Chances, Outlook } from "../protocol/index.ts";

/** The server renews them every 2 s, moves or none. Figures that are this old are withdrawn. */
const STALE_MS = 8_000;
/** More moves than anyone makes in that time. */
const STALE_MOVES = 40;
/** A pause that is longer than thought takes. */
const IDLE_MS = 20_000;
/** How many times the next racer's chance it takes to become the favourite, and to stay so. */
const TO_LEAD = 1.25;
const TO_KEEP_LEAD = 1.08;

/** Who is clearly likeliest to win. Near a tie, noise in the figures must not pass the lead about. */
function favouriteOf(chances: Chances["chances"], before: string | null): string | null {
  const [first, second] = Object.entries(chances).sort(([, a], [, b]) => b - a);
  if (!first || !second) return null;
  const [player, chance] = first;
  const draw = Object.values(chances).reduce((rest, each) => rest - each, 1);
  const needed = Math.max(second[1], draw) * (player === before ? TO_KEEP_LEAD : TO_LEAD);
  return chance >= needed ? player : null;
}

/** The server's latest `chances` for one race, for as long as they describe the boards on show. */
export class Forecast {
  @observable accessor chances: Chances["chances"] | null = null;
  @observable accessor outlooks: Record<string, Outlook> = {};
  @observable accessor favourite: string | null = null;
  private ms = 0;
  private readonly restartedAt = new Map<string, number>();
  /** Each racer's count of moves, and when this page first saw it. */
  private readonly lastMoves = new Map<string, { n: number; ms: number }>();
  private expiry: number | undefined;

  /** Returns false if the message is too far behind the boards to be used. */
  take({ ms, chances, outlooks }: Chances, boards: Record<string, { n: number }>): boolean {
    const behind = ([player, { n }]: [string, Outlook]) =>
      (boards[player]?.n ?? n) - n > STALE_MOVES;
    if (Object.entries(outlooks).some(behind)) return false;
    clearTimeout(this.expiry);
    this.expiry = setTimeout(() => this.withdraw(), STALE_MS);
    this.ms = ms;
    for (const [player, { n }] of Object.entries(outlooks)) {
      if (this.lastMoves.get(player)?.n !== n) this.lastMoves.set(player, { n, ms });
    }
    this.chances = chances;
    this.keepOutlooks(outlooks);
    this.favourite = favouriteOf(chances, this.favourite);
    return true;
  }

  isIdle(player: string): boolean {
    const last = this.outlooks[player] && this.lastMoves.get(player);
    return last !== undefined && this.ms - last.ms >= IDLE_MS;
  }

  restarted(player: string, ms: number): void {
    this.restartedAt.set(player, ms);
    this.keepOutlooks(this.outlooks);
  }

  withdraw(): void {
    if (!this.chances) return;
    clearTimeout(this.expiry);
    this.chances = this.favourite = null;
    this.outlooks = {};
  }

  /** What was worked out before a board's restart is no longer so, even if it arrives after. */
  private keepOutlooks(outlooks: Chances["outlooks"]): void {
    const holds = ([player]: [string, Outlook]) => (this.restartedAt.get(player) ?? 0) <= this.ms;
    this.outlooks = Object.fromEntries(Object.entries(outlooks).filter(holds));
  }
}
