// Where a racer's time went, in parts that add up to all of it, or to the gap to the winner.
import { scoreOf } from "../rules/index.ts";
import { type Run, standing } from "./replay.ts";

/** The part of a wait for a move that is beyond this is a pause. */
const PAUSE_MS = 5_000;

export type Cause = "restarts" | "undone" | "pauses" | "moves" | "pace" | "after";

export interface Part {
  cause: Cause;
  ms: number;
  /** What lies behind it: a count, the ms a move for `pace`, or the best score for `after`. */
  own: number;
  /** The same, of the winner. */
  theirs?: number;
}

export interface TimeSpent {
  /** The sum of the parts. */
  ms: number;
  parts: Part[];
  /** When the winner reached this racer's best score. Null if they are not being compared. */
  winnerMs: number | null;
}

/** Times are shown to the tenth of a second, and must add up as they are shown. */
const inTenths = (ms: number): number => Math.floor(ms / 100) * 100;

/** How a racer spent the time until they first had `score`; null if they never did. */
function timeTo(run: Run, score: number) {
  const reached = run.frames.findIndex(({ position }) => scoreOf(position) >= score);
  if (reached < 0) return null;
  const at = (number: number) => inTenths(run.frames[number]?.ms ?? 0);
  const moves = run.frames.slice(0, reached + 1).map(({ move }) => move);
  const tryBegan = Math.max(moves.lastIndexOf("restart"), 0);
  const waits = standing(run, reached).map((number) => at(number) - at(number - 1));
  const sum = (times: number[]) => times.reduce((total, ms) => total + ms, 0);
  const pauses = waits.map((ms) => ms - PAUSE_MS).filter((ms) => ms > 0);
  const count = (move: string, from: number) => moves.slice(from).filter((m) => m === move).length;
  return {
    ms: at(reached),
    restarts: { ms: at(tryBegan), count: count("restart", 0) },
    undone: { ms: at(reached) - at(tryBegan) - sum(waits), count: count("undo", tryBegan) },
    pauses: { ms: sum(pauses), count: pauses.length },
    moves: { ms: sum(waits) - sum(pauses), count: waits.length },
  };
}

/**
 * A racer's time; or, given a winner, what it was beyond the winner's time to the same score.
 * `endedMs` is when the race ended, for a racer who neither finished nor stopped.
 */
export function timeSpent(run: Run, winner: Run | undefined, endedMs: number): TimeSpent {
  const own = timeTo(run, run.best);
  if (!own) throw new Error("A run reaches its own best score.");
  const theirs = winner && winner !== run ? timeTo(winner, run.best) : null;
  const parts = (["restarts", "undone", "pauses", "moves"] as const).map((cause): Part => {
    const { ms, count } = own[cause];
    if (!theirs) return { cause, ms, own: count };
    return { cause, ms: ms - theirs[cause].ms, own: count, theirs: theirs[cause].count };
  });
  const moves = parts.at(-1);
  if (theirs && moves) {
    // Extra moves are priced at the winner's pace, and the rest of the difference is pace.
    const [pace = 0, theirPace = 0] = [own, theirs].map(
      (of) => of.moves.ms / (of.moves.count || 1),
    );
    const extra = Math.round(((own.moves.count - theirs.moves.count) * theirPace) / 100) * 100;
    parts.push({ cause: "pace", ms: moves.ms - extra, own: pace, theirs: theirPace });
    moves.ms = extra;
  }
  const end = Math.max(inTenths(run.end?.ms ?? endedMs), own.ms);
  parts.push({ cause: "after", ms: end - own.ms, own: run.best });
  const winnerMs = theirs?.ms ?? null;
  return { ms: end - (winnerMs ?? 0), parts: parts.filter(({ ms }) => ms), winnerMs };
}
