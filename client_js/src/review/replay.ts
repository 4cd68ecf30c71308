// A race, or the solver's line, played through once so that any moment of it can be shown.
import {
  advance,
  type Card,
  type Deal,
  dealOf,
  dealSeed,
  faceOf,
  newGame,
  type Position,
  rankIndex,
  rankOf,
  readCarry,
  scoreOf,
  suitOf,
  variantNamed,
} from "../rules/index.ts";
import { isolate, lookUp, t } from "../text/index.ts";
import type { ChartLine } from "./chart.tsx";
import type { RaceRecord, RecordedRacer } from "./record.ts";

/** A place on the timeline. Moves can share a millisecond, so the time alone is not enough. */
export interface Moment {
  /** How many of the replay's times have been played. */
  step: number;
  ms: number;
}

export interface Frame extends Moment {
  position: Position;
  /** The move that led here, and the same in a few words. */
  move: string;
  said: string;
}

export interface Run extends ChartLine {
  tag: "ghost" | "bot" | null;
  /** The deal, then one for each move: a move's number is its index. */
  frames: Frame[];
  scores: [ms: number, score: number][];
  best: number;
  bestStep: number;
  /** Where they finished or stopped. */
  end: Moment | null;
}

export interface Replay {
  deal: Deal;
  runs: Run[];
  /** The time of every move and stop, in the store's order. */
  times: number[];
  spanMs: number;
  /** The first entry that could not be played. The replay ends before it. */
  fault: string | null;
}

export const START: Moment = { step: 0, ms: 0 };
export const SOLVER_MOVE_MS = 1_000;

/** The variation selector keeps a suit from being drawn as an emoji. */
const short = (card: Card | null): string =>
  card ? `${rankIndex(rankOf(card))}${"♣♦♥♠".charAt(suitOf(card))}\ufe0e` : "";

export function say(deal: Deal, before: Position, move: string, after: Position): string {
  const carry = readCarry(move);
  if (carry) {
    const card = short(faceOf(deal, before.piles[carry.from].at(-carry.cards)));
    const more = carry.cards - 1;
    if (carry.to === "f") return t.review.toFoundation({ card, more });
    return t.review.toPile({ card, more, pile: carry.to.slice(1) });
  }
  if (move !== "d") return lookUp(t.review.commands, move) ?? move;
  if (!before.piles.s.length) return t.review.newPass;
  return t.review.drawn({ card: short(faceOf(deal, after.piles.w.at(-1))) });
}

function buildReplay(deal: Deal, racers: RecordedRacer[], order: number[], undo: boolean): Replay {
  const opening = newGame(deal);
  const games = racers.map(() => opening);
  const runs = racers.map(
    ({ name, ghost, bot }, index): Run => ({
      name,
      hue: `hue-${index % 8}`,
      tag: ghost ? "ghost" : bot ? "bot" : null,
      frames: [{ ...START, position: opening.position, move: "", said: t.review.theDeal }],
      scores: [],
      best: 1,
      bestStep: 0,
      end: null,
    }),
  );
  const times: number[] = [];

  const play = (seat: number): string | null => {
    const [run, game] = [runs[seat], games[seat]];
    const entry = run && !run.end && racers[seat]?.moves[run.frames.length - 1];
    if (!run || !game || !entry) return t.review.extraMove;
    const [ms, move] = entry;
    const which = { n: run.frames.length, name: isolate(run.name) };
    if (ms < (times.at(-1) ?? 0)) return t.review.earlyMove(which);
    if (!undo && ["undo", "restart"].includes(move)) return t.review.undoneMove(which);
    const next = move === "stop" ? game : advance(deal, game, move);
    if (typeof next === "string") return t.review.illegalMove({ ...which, why: next });
    const step = times.push(ms);
    const { position } = next;
    const score = scoreOf(position);
    if (move === "stop" || score === 52) [run.end, run.endMs] = [{ step, ms }, ms];
    if (move === "stop") return null;
    games[seat] = next;
    const said = say(deal, game.position, move, position);
    run.frames.push({ step, ms, position, move, said });
    if (score !== scoreOf(game.position)) run.scores.push([ms, score]);
    if (score > run.best) [run.best, run.bestStep] = [score, step];
    return null;
  };

  let fault: string | null = null;
  for (const seat of order) fault ??= play(seat);
  if (racers.reduce((sum, { moves }) => sum + moves.length, 0) !== order.length) {
    fault ??= t.review.missingMove;
  }
  return { deal, runs, times, fault, spanMs: Math.max(times.at(-1) ?? 0, 1) };
}

export function raceReplay({ variant, seed, racers, order, settings }: RaceRecord): Replay {
  const deal = dealOf(variantNamed(variant), dealSeed(variant, seed));
  return buildReplay(deal, racers, order, settings.undo !== false);
}

/** The solver's line as a race of one; null unless it really wins. */
export function solverReplay(deal: Deal, line: string[]): Replay | null {
  const moves = line.map((move, index): [number, string] => [(index + 1) * SOLVER_MOVE_MS, move]);
  const solver = { player: "", name: t.review.solver, place: null, moves };
  const replay = buildReplay(deal, [solver], Array(line.length).fill(0), true);
  const runs = replay.runs.map((run) => ({ ...run, hue: "hue-solver" }));
  return !replay.fault && runs[0]?.best === 52 ? { ...replay, runs } : null;
}

/** How many items at the head of a sorted list pass the test. */
function leading<T>(list: readonly T[], passes: (item: T) => boolean): number {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(list[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** How many moves this racer has made by then. */
export const playedBy = (run: Run, step: number): number =>
  leading(run.frames, (frame) => frame.step <= step) - 1;

/** The numbers of the moves that still stand after move `played`: not undone, nor before a restart. */
export function standing(run: Run, played: number): number[] {
  const numbers: number[] = [];
  for (const [number, { move }] of run.frames.slice(0, played + 1).entries()) {
    if (move === "undo") numbers.pop();
    else if (move === "restart") numbers.length = 0;
    else if (number) numbers.push(number);
  }
  return numbers;
}

/** The moves that lead straight from the deal to the position after move `played`. */
export const lineTo = (run: Run, played: number): string[] =>
  standing(run, played).map((number) => run.frames[number]?.move ?? "");

export const frameAt = (run: Run, step: number): Frame => run.frames[playedBy(run, step)] as Frame;

export function momentAt(replay: Replay, wanted: number): Moment {
  const ms = Math.min(Math.max(wanted, 0), replay.spanMs);
  return ms === 0 ? START : { ms, step: leading(replay.times, (time) => time <= ms) };
}

/** One move on or back: this racer's, or anyone's. Null if there is none. */
export function stepFrom(replay: Replay, run: Run | null, from: Moment, by: 1 | -1): Moment | null {
  if (run) return run.frames[playedBy(run, from.step) + by] ?? null;
  const step = from.step + by;
  const ms = step === 0 ? 0 : replay.times[step - 1];
  return ms === undefined ? null : { step, ms };
}
