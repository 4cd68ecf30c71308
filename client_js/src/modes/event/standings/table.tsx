import { reviewLink } from "../../../platform/address.ts";
import type { EventRow } from "../../../protocol/index.ts";
import { isolate, scoreText, t } from "../../../text/index.ts";
import { say } from "../../../text/modes/event-standings.ts";
import { Climb, EntrantName } from "./name.tsx";
import { type Format, resultOf } from "./rows.ts";
import "./standings.css";

interface Props {
  rows: readonly EventRow[];
  format: Format;
  /** Whether the event is over. */
  over?: boolean;
  /** The viewer, whose row is marked. */
  me?: string | undefined;
  /** Adds each round's result, as a link to that run's review. */
  withRuns?: boolean;
}

/** Rows of the standings. Before any round is over, they are only names. */
export function StandingsTable({ rows, format, over = false, me, withRuns }: Props) {
  return (
    <ol class="standings-table" aria-label={say.title} data-runs={withRuns}>
      {rows.map((row) => (
        <li key={row.player} data-own={row.player === me}>
          {row.rounds.length > 0 && (
            <span class="standings-place" data-place={row.place}>
              {row.place}
            </span>
          )}
          <span class="standings-who">
            <EntrantName row={row} />
            {row.player === me && <span class="tag">{t.you}</span>}
            {row.away && !over && <span class="tag">{say.left}</span>}
            {!over && <Climb row={row} />}
          </span>
          {withRuns && row.rounds.length > 0 && <Runs row={row} />}
          <b class="standings-result" data-out={row.out && !over}>
            {resultOf(row, format, over)}
          </b>
        </li>
      ))}
    </ol>
  );
}

function Runs({ row }: { row: EventRow }) {
  return (
    <span class="standings-runs" style={{ "--columns": Math.min(row.rounds.length, 5) }}>
      {row.rounds.map((run, index) => {
        const round = <small>{say.round({ round: index + 1 })} </small>;
        if (!run) {
          return (
            <span key={index}>
              {round}
              {say.notRaced}
            </span>
          );
        }
        // The review opens at this racer's first position, in its own tab, which costs nobody a heat.
        const link = `${reviewLink(run.race)}#${run.racer}/0`;
        return (
          <a key={index} href={link} target="_blank" rel="noopener">
            <span class="visually-hidden">{say.reviewOf({ name: isolate(row.name) })} </span>
            {round}
            {say.run({ place: run.place, score: scoreText(run) })}
          </a>
        );
      })}
    </span>
  );
}
