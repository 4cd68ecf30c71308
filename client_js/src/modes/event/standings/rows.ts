// What the rows of the standings come to.
import type { EventRow, EventSettings } from "../../../protocol/index.ts";
import { scoreText } from "../../../text/index.ts";
import { say } from "../../../text/modes/event-standings.ts";

export type Format = EventSettings["format"];

export const hasRaced = (row: EventRow): boolean => row.rounds.some(Boolean);

/** Places gained in the latest round. Negative for places lost. */
export const climb = ({ place, previous_place }: EventRow): number =>
  (previous_place ?? place) - place;

/** What a row's place rests on. Points decide nothing in a knockout, so they are not shown there. */
export function resultOf(row: EventRow, format: Format, over: boolean): string {
  if (row.rounds.length === 0) return "";
  if (format === "league") return say.points({ points: row.points });
  if (!over) return row.out ? say.out : say.through;
  const last = row.rounds.at(-1);
  return last ? scoreText(last) : "";
}

export interface Step {
  place: number;
  rows: EventRow[];
}

/** The first three places, each with all who share it. Nobody stands there without having raced. */
export function podiumSteps(rows: readonly EventRow[]): Step[] {
  return [1, 2, 3]
    .map((place) => ({ place, rows: rows.filter((row) => row.place === place && hasRaced(row)) }))
    .filter((step) => step.rows.length > 0);
}

/** Whether a league's row is above another with as many points, by its place in the last round. */
export const winsTie = (row: EventRow, rows: readonly EventRow[]): boolean =>
  rows.some((other) => other.place > row.place && other.points === row.points);
