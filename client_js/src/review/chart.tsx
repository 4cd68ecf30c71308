import { useMemo, useRef } from "preact/hooks";
import { clockTime, isolate, listOf, t } from "../text/index.ts";
import { useSize } from "../ui/index.ts";
import "./chart.css";

export interface ChartLine {
  name: string;
  /** The racer's colour class, as on their avatar: `hue-0` to `hue-7`. */
  hue: string;
  /** `[ms since the start, score]`, in order of time. Everyone starts on 1. */
  scores: readonly (readonly [ms: number, score: number])[];
  /** When this racer finished or stopped. Without it, the line runs to the chart's end. */
  endMs?: number | null | undefined;
}

interface Props {
  lines: readonly ChartLine[];
  /** The time at the right edge. */
  spanMs: number;
  /** Words for the times along the bottom; `null` for none. */
  tickLabel?: ((ms: number) => string) | null;
}

/** Pixels between the box and the plot. Whatever is laid over the chart lines up by these. */
export const INSET = { left: 24, right: 12, top: 8, bottom: 18 };

const TICK_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800];
const TICK_WIDTH = 64;

function ticksFor(spanMs: number, width: number): number[] {
  const seconds = TICK_SECONDS.find((each) => (each * 1000 * width) / spanMs >= TICK_WIDTH);
  const step = (seconds ?? Math.ceil(spanMs / 1000)) * 1000;
  return Array.from({ length: Math.floor(spanMs / step) + 1 }, (_, index) => index * step);
}

const lastScore = ({ scores }: ChartLine): number => scores.at(-1)?.[1] ?? 1;
const onTheClock = (ms: number): string => clockTime(ms / 1000);

/** Score over time, filling its parent. It is drawn in pixels, so that no size blurs or bends it. */
export function ScoreChart({ lines, spanMs, tickLabel = onTheClock }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(box);
  const plot = useMemo(() => {
    const span = Math.max(spanMs, 1);
    const across = Math.max(width - INSET.left - INSET.right, 1);
    const up = Math.max(height - INSET.top - INSET.bottom, 1);
    const x = (ms: number) => Math.round(INSET.left + (Math.min(ms, span) / span) * across);
    const y = (score: number) => Math.round(INSET.top + (1 - score / 52) * up);
    const rules = up >= 110 ? [0, 13, 26, 39, 52] : up >= 44 ? [0, 26, 52] : [0, 52];
    const drawn = lines.map((line) => {
      const end = x(line.endMs ?? span);
      const steps = line.scores.map(([ms, score]) => `H${x(ms)}V${y(score)}`).join("");
      const path = `M${x(0)} ${y(1)}${steps}H${end}`;
      return (
        <g key={line.hue} class={line.hue}>
          {lines.length <= 2 && <path class="score-area" d={`${path}V${y(0)}H${x(0)}z`} />}
          <path class="score-line" d={path} />
          <circle class="score-end" cx={end} cy={y(lastScore(line))} r="3.5" />
        </g>
      );
    });
    return (
      <svg width={width} height={height} aria-hidden="true">
        {rules.map((score) => (
          <g key={score}>
            <path class="score-rule" d={`M${x(0)} ${y(score) + 0.5}h${across}`} />
            <text x={INSET.left - 6} y={y(score) + 4} text-anchor="end">
              {score || ""}
            </text>
          </g>
        ))}
        {ticksFor(span, across).map((ms) => (
          <text key={ms} x={x(ms)} y={height - 4} text-anchor={ms ? "middle" : "start"}>
            {x(ms) < width - 16 && tickLabel?.(ms)}
          </text>
        ))}
        {drawn.reverse()}
      </svg>
    );
  }, [lines, spanMs, tickLabel, width, height]);
  const standing = lines.map((line) => `${isolate(line.name)} ${lastScore(line)}`);
  return (
    <div
      ref={box}
      class="score-chart"
      role="img"
      aria-label={t.review.chart({ scores: listOf(standing) })}
    >
      {plot}
    </div>
  );
}
