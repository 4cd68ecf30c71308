import type { EventRow } from "../../../protocol/index.ts";
import { ordinal, t } from "../../../text/index.ts";
import { say } from "../../../text/modes/event-standings.ts";
import { Icon } from "../../../ui/index.ts";
import { EntrantName } from "./name.tsx";
import { type Format, podiumSteps, resultOf, type Step, winsTie } from "./rows.ts";
import "./podium.css";

/** More than this on one step are counted, not named. */
const MOST_NAMED = 4;

interface Props {
  /** From the first row on. A tie is counted rightly only if all its rows are here. */
  rows: readonly EventRow[];
  format: Format;
  me?: string | undefined;
}

/** The first three places. It is sized in `em`, and is nothing at all if nobody raced. */
export function Podium({ rows, format, me }: Props) {
  const steps = podiumSteps(rows);
  if (steps.length === 0) return null;
  return (
    <ol class="podium" aria-label={say.podium}>
      {steps.map((step) => (
        <PodiumStep key={step.place} {...{ step, rows, format, me }} />
      ))}
    </ol>
  );
}

function PodiumStep({ step: { place, rows }, rows: all, format, me }: Props & { step: Step }) {
  const tied = format === "league" && rows.some((row) => winsTie(row, all));
  const named = rows.length > MOST_NAMED ? rows.slice(0, MOST_NAMED - 1) : rows;
  return (
    <li data-place={place} data-shared={rows.length > 1}>
      <div class="podium-names">
        {place === 1 && <Icon name="crown" />}
        {named.map((row) => (
          <p key={row.player}>
            <EntrantName row={row} /> {row.player === me && <span class="tag">{t.you}</span>}
          </p>
        ))}
        {named !== rows && <p>{say.andMore({ count: rows.length - named.length })}</p>}
        {tied && <p class="podium-note">{say.wonTie}</p>}
      </div>
      <p class="podium-step">
        <b>{rows.length > 1 ? say.sharedPlace({ place }) : ordinal(place)}</b>{" "}
        {rows[0] && resultOf(rows[0], format, true)}
      </p>
    </li>
  );
}
