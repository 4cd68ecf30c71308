import { useRef } from "preact/hooks";
import { section, shortDate } from "../text/index.ts";
import { useSize } from "../ui/index.ts";
import type { RatingAt } from "./api.ts";
import "../review/chart.css";

const say = section("pages/profile");

const INSET = { left: 40, right: 8, top: 8, bottom: 24 };
/** The scale begins and ends on a multiple of this, so that its middle is a round number too. */
const SCALE_STEP = 20;

/** The rating after each rated race. The races are evenly spaced, since people play in bursts. */
export function RatingChart({ ratings }: { ratings: RatingAt[] }) {
  const [first, last] = [ratings[0], ratings.at(-1)];
  if (!first || !last || ratings.length < 2) return null;
  return (
    <section class="panel stack" aria-label={say.chart.title}>
      <h2>{say.chart.title}</h2>
      <Plot values={ratings.map(([, rating]) => rating)} first={first} last={last} />
    </section>
  );
}

function Plot({ values, first, last }: { values: number[]; first: RatingAt; last: RatingAt }) {
  const box = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(box);
  const [lowest, highest] = [Math.min(...values), Math.max(...values)];
  const bottom = Math.floor(lowest / SCALE_STEP) * SCALE_STEP;
  const top = (Math.floor(highest / SCALE_STEP) + 1) * SCALE_STEP;
  const across = Math.max(width - INSET.left - INSET.right, 1);
  const up = Math.max(height - INSET.top - INSET.bottom, 1);
  const x = (index: number) => INSET.left + (index / (values.length - 1)) * across;
  const y = (rating: number) => Math.round(INSET.top + ((top - rating) / (top - bottom)) * up);
  const line = `M${values.map((rating, index) => `${x(index)} ${y(rating)}`).join("L")}`;
  const story = { races: values.length, first: first[1], last: last[1], highest };
  const [from, to] = [shortDate(first[0]), shortDate(last[0])];
  return (
    <div
      ref={box}
      class="score-chart rating-chart hue-4"
      role="img"
      aria-label={say.chart.summary(story)}
    >
      <svg width={width} height={height} aria-hidden="true">
        {[bottom, (bottom + top) / 2, top].map((rating) => (
          <g key={rating}>
            <path class="score-rule" d={`M${x(0)} ${y(rating) + 0.5}h${across}`} />
            <text x={INSET.left - 6} y={y(rating) + 4} text-anchor="end">
              {rating}
            </text>
          </g>
        ))}
        <path class="score-area" d={`${line}V${y(bottom)}H${x(0)}z`} />
        <path class="score-line" d={line} />
        <circle class="score-end" cx={x(0) + across} cy={y(last[1])} r="4" />
        <text x={x(0)} y={height - 4}>
          {from !== to && from}
        </text>
        <text x={x(0) + across} y={height - 4} text-anchor="end">
          {to}
        </text>
      </svg>
    </div>
  );
}
