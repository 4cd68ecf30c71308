// The first ten, as rows that slide to their places.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { EventRow } from "../../../protocol/index.ts";
import { EntrantName } from "../standings/name.tsx";
import { Fitted } from "./fitted.tsx";

const ROWS = 10;
/** The old order stands for a moment, so that the room sees it change. */
const OPENING = { delay: 1_200, duration: 1_400 };
const OVERTAKING = { duration: 500 };

export interface Rung {
  row: { player: string; name: string; place: number; bot?: boolean };
  /** The index at which it first appears, before it slides to its own. */
  from?: number | undefined;
  /** How much of the row is filled, from 0 to 1. */
  share?: number;
  /** Whether it is out of a knockout, or would be. */
  out: boolean;
  note?: ComponentChildren;
  result: string;
}

/** Where each row stood before the latest round. Those who tied stood one above another. */
export function earlierIndexes(rows: readonly EventRow[]): Map<string, number> {
  if (rows.every((row) => row.previous_place === null)) return new Map();
  const before = (row: EventRow) => row.previous_place ?? ROWS + 1;
  let last = -1;
  const indexed = [...rows]
    .sort((a, b) => before(a) - before(b))
    .map((row) => {
      last = Math.min(ROWS, Math.max(last + 1, before(row) - 1));
      return [row.player, last] as const;
    });
  return new Map(indexed);
}

export function Ladder({ rungs, label }: { rungs: Rung[]; label: string }) {
  return (
    <ol class="projector-ladder" aria-label={label}>
      {rungs.map((rung, index) => (
        <LadderRow key={rung.row.player} rung={rung} index={index} />
      ))}
    </ol>
  );
}

function LadderRow({ rung, index }: { rung: Rung; index: number }) {
  const { row, from, share = 0, out, note, result } = rung;
  const item = useRef<HTMLLIElement>(null);
  const shownAt = useRef<number | null>(null);
  useLayoutEffect(() => {
    const start = shownAt.current ?? from ?? index;
    const timing = shownAt.current === null ? OPENING : OVERTAKING;
    shownAt.current = index;
    if (start === index || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const frames = { translate: [`0 ${(start - index) * 100}%`, "0 0"] };
    item.current?.animate(frames, { ...timing, easing: "ease-in-out", fill: "backwards" });
  }, [index]);
  return (
    <li ref={item} data-out={out} style={{ "--share": share }}>
      <span class="projector-place" data-place={row.place}>
        {row.place}
      </span>
      <Fitted look="projector-name" content={row.name}>
        <EntrantName row={row} />
      </Fitted>
      {note}
      <b>{result}</b>
    </li>
  );
}
