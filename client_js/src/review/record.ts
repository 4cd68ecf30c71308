// A race's record and the solver's analysis of it, as the server sends them.
import type { Room, Settings, VariantName } from "../protocol/index.ts";
import { t } from "../text/index.ts";

const FORMAT = 1;

export interface RecordedRacer {
  player: string;
  name: string;
  place: number | null;
  /** The last is `stop` if they stopped. */
  moves: [ms: number, move: string][];
  bot?: boolean;
  ghost?: boolean;
  /** The player whose run a ghost replays. */
  ghost_of?: string | null;
}

export interface RaceRecord {
  format: number;
  race: string;
  variant: VariantName;
  settings: Settings;
  seed: string;
  commitment: string;
  solution: string[] | null;
  winner: string | null;
  ended_ms: number;
  racers: RecordedRacer[];
  order: number[];
  started_at?: number | null;
  outcome?: Room["outcome"];
  ended_by?: Room["ends_by"];
  custom?: boolean;
  part_of?: string | null;
}

/** Whether the cards that a racer had seen showed their mistake, from deals of the other cards. */
export interface Foresight {
  verdict: "knowable" | "unlucky" | "unclear" | "undecided";
  unseen: number;
  deals: number;
  /** The deals in which a win was found after each move. */
  played: number;
  better: number;
  undecided: number;
}

/** An attempt, or a part of one that was undone. Moves are known by their numbers, from 1. */
export interface JudgedLine {
  attempt: number;
  undone: boolean;
  first: number;
  last: number;
  outcome: "won" | "winnable" | "lost" | "undecided";
  winnable_after: number | null;
  lost_after: number | null;
  mistake: {
    move: number;
    better: string | null;
    /** Moves that win, apart by spaces. The first is the better one. */
    line: string | null;
    foresight: Foresight | null;
  } | null;
}

/** A time, and each racer's chance of winning then. */
export type Chances = [ms: number, chances: number[]];

export interface Analysis {
  verdict: "winnable" | "unwinnable" | "unknown";
  solution: string[] | null;
  /** For each racer, the number from 1 of the move proven to have lost the game. */
  losing_moves: (number | null)[];
  /** A server of release 0.1 sends neither of these. */
  attempts?: JudgedLine[][];
  chances?: Chances[];
}

/** The record's names, each with whose it is, for a report. */
export const namesInRecord = ({ racers, part_of: event = null }: RaceRecord) =>
  racers.map(({ name, player, ghost_of }) => ({ name, player: ghost_of ?? player, event }));

const isText = (value: unknown): boolean => typeof value === "string";
const isTime = (value: unknown): boolean => Number.isFinite(value) && Number(value) >= 0;
const listOf = <T>(list: T[] | null | undefined, fits: (each: T) => boolean): boolean =>
  Array.isArray(list) && list.every(fits);

const isRacer = (racer: RecordedRacer | null): boolean =>
  isText(racer?.name) && listOf(racer?.moves, (entry) => isTime(entry?.[0]) && isText(entry[1]));

/** The record, or why this page cannot show it. */
export function readRecord(json: unknown): RaceRecord | "newer" | "damaged" {
  const record = Object(json) as RaceRecord;
  if (record.format > FORMAT) return "newer";
  const whole =
    record.format === FORMAT &&
    [record.race, record.variant, record.seed, record.commitment].every(isText) &&
    isTime(record.settings?.seconds) &&
    isTime(record.ended_ms) &&
    listOf(record.solution ?? [], isText) &&
    listOf(record.order, isTime) &&
    listOf(record.racers, isRacer) &&
    record.racers.length > 0;
  if (!whole) return "damaged";
  const known =
    Object.hasOwn(t.games, record.variant) && Object.hasOwn(t.deals, record.settings.difficulty);
  return known ? record : "newer";
}
