import { useMemo } from "preact/hooks";
import { percent } from "../text/index.ts";
import { INSET } from "./chart.tsx";
import type { Chances } from "./record.ts";
import type { Replay } from "./replay.ts";
import { page } from "./words.ts";
import "./chances.css";

/** The most racers whose chances are given in figures. */
const NAMED = 3;

/** Each racer's chance at a time, on the straight line between the two points around it. */
export function chancesAt(points: Chances[], ms: number): number[] {
  const later = points.findIndex(([time]) => time > ms);
  const [before, after] = [points[later - 1], points[later]];
  if (!before || !after) return (after ?? points.at(-1))?.[1] ?? [];
  const share = (ms - before[0]) / (after[0] - before[0]);
  return before[1].map((chance, seat) => chance + share * ((after[1][seat] ?? 0) - chance));
}

interface Props {
  replay: Replay;
  chances: Chances[];
  /** Where the playhead is. */
  ms: number;
}

/** The racers' chances stacked from the top, over the same times as the score chart. */
export function ChancesChart({ replay: { runs, spanMs }, chances, ms }: Props) {
  const say = page.chances;
  // The timeline ends at the last move, where the race may have run on until its time was up.
  const points = useMemo(() => {
    const result: Chances = [spanMs, chances.at(-1)?.[1] ?? []];
    return [...chances.filter(([time]) => time < spanMs), result];
  }, [chances, spanMs]);
  const areas = useMemo(() => {
    const edge = (racers: number) =>
      points.map(([time, each]) => {
        const above = each.slice(0, racers).reduce((sum, chance) => sum + chance, 0);
        return `${time / spanMs},${runs.length > 1 ? above : 1 - above}`;
      });
    return runs.map(({ hue }, seat) => (
      <polygon
        key={hue}
        class={hue}
        points={[...edge(seat), ...edge(seat + 1).reverse()].join(" ")}
      />
    ));
  }, [points, runs]);
  const now = chancesAt(points, ms);
  const all = runs.map((run, seat) => ({ run, chance: now[seat] ?? 0 }));
  const likeliest = all.filter(({ chance }) => chance > 0).sort((a, b) => b.chance - a.chance);
  const named = all.length > NAMED ? likeliest.slice(0, NAMED) : all;
  return (
    <div class="chances-chart" style={{ marginInline: `${INSET.left}px ${INSET.right}px` }}>
      <p>
        <span>{chances.length ? say.title({ alone: runs.length === 1 }) : say.waiting}</span>
        {now.length > 0 &&
          named.map(({ run, chance }) => (
            <b key={run.hue} class={run.hue}>
              {runs.length > 1 && <bdi translate={false}>{run.name}</bdi>} {percent(chance)}
            </b>
          ))}
      </p>
      <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        {areas}
        <path d="M0 .5H1" />
      </svg>
    </div>
  );
}
