import type { EventRow } from "../../../protocol/index.ts";
import { t } from "../../../text/index.ts";
import { say } from "../../../text/modes/event-standings.ts";
import { climb } from "./rows.ts";
import "./standings.css";

/** An entrant's name, as text. It leads to no profile, since the name may be a made-up one. */
export function EntrantName({ row }: { row: { name: string; bot?: boolean } }) {
  return (
    <>
      <bdi class="name" translate={false}>
        {row.name}
      </bdi>
      {row.bot && <span class="tag unreal">{t.bot}</span>}
    </>
  );
}

/** An arrow, and the places gained or lost in the latest round. */
export function Climb({ row }: { row: EventRow }) {
  const places = climb(row);
  if (!places) return null;
  return (
    <span
      class="standings-climb"
      data-up={places > 0}
      role="img"
      aria-label={say.moved({ up: places > 0, places: Math.abs(places) })}
    >
      {Math.abs(places)}
    </span>
  );
}
