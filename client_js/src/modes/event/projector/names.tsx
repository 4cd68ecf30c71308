import type { EventRow } from "../../../protocol/index.ts";
import { say } from "../../../text/modes/event-standings.ts";
import { EntrantName } from "../standings/name.tsx";
import { Fitted } from "./fitted.tsx";

/** Up to this many are all shown. */
const MOST = 48;
/** Of more than that, only this many are, so that they can be read as they pass. */
const SOME = 24;

/** The names that a wall shows, from the start of the rows or from their end. */
export function namesShown<Row>(rows: readonly Row[], keep: "first" | "last"): readonly Row[] {
  if (rows.length <= MOST) return rows;
  return keep === "first" ? rows.slice(0, SOME) : rows.slice(-SOME);
}

/** A colour that stays with the player, wherever their name comes to stand. */
const hueOf = (player: string) => `hue-${(Number.parseInt(player.slice(-1), 16) || 0) % 8}`;

interface Props {
  rows: readonly EventRow[];
  keep: "first" | "last";
  label: string;
}

export function NameWall({ rows, keep, label }: Props) {
  const shown = namesShown(rows, keep);
  const others = rows.length - shown.length;
  return (
    <Fitted look="projector-names" content={rows}>
      <ul aria-label={label}>
        {shown.map((row) => (
          <li key={row.player} class={hueOf(row.player)}>
            <EntrantName row={row} />
          </li>
        ))}
        {others > 0 && <li class="projector-others">{say.andMore({ count: others })}</li>}
      </ul>
    </Fitted>
  );
}
