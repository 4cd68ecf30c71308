import { useEffect, useMemo, useRef } from "preact/hooks";
import { scoreOf } from "../rules/index.ts";
import { isolate, listOf, raceTime } from "../text/index.ts";
import { Button } from "../ui/index.ts";
import { ChancesChart } from "./chances.tsx";
import { INSET, ScoreChart } from "./chart.tsx";
import type { Mistake } from "./mistakes.ts";
import type { Playback } from "./playback.ts";
import type { Chances } from "./record.ts";
import {
  frameAt,
  momentAt,
  type Replay,
  type Run,
  SOLVER_MOVE_MS,
  START,
  stepFrom,
} from "./replay.ts";
import { page } from "./words.ts";
import "./timeline.css";

const SPEEDS = [0.5, 1, 2, 4, 8, 16];
const PLOT = `${INSET.top}px ${INSET.right}px ${INSET.bottom}px ${INSET.left}px`;

interface Props {
  replay: Replay;
  playback: Playback;
  /** Whose moves a step follows; null for everyone's. */
  followed: Run | null;
  /** The solver's line has no clock, so it is measured in moves. */
  inMoves: boolean;
  /** An empty list keeps the chart's place while they are worked out. */
  chances: Chances[] | undefined;
  mistakes: Mistake[];
  onMistake: (mistake: Mistake) => void;
  speed: number;
  onSpeed: (speed: number) => void;
}

const moveNumber = (ms: number): string => String(ms / SOLVER_MOVE_MS);

/** The arrow keys, Home, End and Space work wherever the focus is, unless they mean something there. */
function useKeys(actions: Record<string, () => void>): void {
  const latest = useRef(actions);
  latest.current = actions;
  useEffect(() => {
    const press = (event: KeyboardEvent) => {
      const action = latest.current[event.key];
      if (!action || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
      const within = (kind: string) =>
        event.target instanceof Element && event.target.closest(kind);
      if (within("select, input, textarea, dialog")) return;
      if (event.key === " " && within("button, summary")) return;
      if (/Up|Down/.test(event.key) && !within(".scrubber")) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}

export function Timeline(props: Props) {
  const { replay, playback, followed, inMoves, mistakes, speed } = props;
  const { at, playing, seek, toggle } = playback;
  const first = () => seek(START);
  const last = () => seek(momentAt(replay, replay.spanMs));
  const back = () => seek(stepFrom(replay, followed, at, -1));
  const on = () => seek(stepFrom(replay, followed, at, 1));
  const leap = (share: number) => () => seek(momentAt(replay, at.ms + share * replay.spanMs));
  useKeys({
    ArrowLeft: back,
    ArrowDown: back,
    ArrowRight: on,
    ArrowUp: on,
    PageDown: leap(-0.1),
    PageUp: leap(0.1),
    Home: first,
    End: last,
    " ": toggle,
  });

  const plot = useRef<HTMLDivElement>(null);
  const scrub = (event: PointerEvent) => {
    const box = plot.current?.getBoundingClientRect();
    if (box) seek(momentAt(replay, ((event.clientX - box.left) / box.width) * replay.spanMs));
  };
  const along = (ms: number) => `${(ms / replay.spanMs) * 100}%`;
  const marks = useMemo(
    () =>
      mistakes.map((mistake) => {
        const { run, move, after } = mistake;
        const label = page.racerLostAfter({ name: isolate(run.name), move });
        return (
          <button
            key={`${run.hue} ${move}`}
            type="button"
            class={`loss-mark ${run.hue}`}
            style={{ left: along(after.ms), bottom: `${scoreOf(after.position) / 0.52}%` }}
            aria-label={label}
            title={label}
            onClick={() => props.onMistake(mistake)}
          />
        );
      }),
    [mistakes, replay],
  );
  const [now, whole] = inMoves
    ? [page.moveNumber({ move: at.step }), replay.times.length]
    : [raceTime(at.ms), raceTime(replay.spanMs)];
  const scores = replay.runs.map(
    (run) => `${isolate(run.name)} ${scoreOf(frameAt(run, at.step).position)}`,
  );
  const told = followed ? frameAt(followed, at.step).said : listOf(scores);
  const key = (name: keyof typeof page.keys, onClick: () => void, look = "quiet") => {
    const names = { "aria-label": page.keys[name], title: page.keys[name] };
    return <Button look={`square ${look} to-${name}`} icon={name} onClick={onClick} {...names} />;
  };

  return (
    <div class="timeline">
      <div class="timeline-chart">
        {props.chances && <ChancesChart replay={replay} chances={props.chances} ms={at.ms} />}
        <div class="timeline-scores">
          <ScoreChart
            lines={replay.runs}
            spanMs={replay.spanMs}
            {...(inMoves && { tickLabel: moveNumber })}
          />
          <div class="timeline-plot timeline-marks" style={{ inset: PLOT }}>
            {marks}
          </div>
        </div>
        <div
          class="scrubber"
          role="slider"
          tabIndex={0}
          aria-label={page.timeline}
          aria-valuemin={0}
          aria-valuemax={replay.times.length}
          aria-valuenow={at.step}
          aria-valuetext={playing ? page.playing : `${now}: ${told}`}
          onPointerDown={(event) => {
            if (event.button !== 0) return;
            event.currentTarget.setPointerCapture(event.pointerId);
            scrub(event);
          }}
          onPointerMove={(event) => {
            if (event.currentTarget.hasPointerCapture(event.pointerId)) scrub(event);
          }}
        />
        <div ref={plot} class="timeline-plot" style={{ inset: PLOT }}>
          <div class="playhead" style={{ left: along(at.ms) }} />
        </div>
      </div>
      <p class="visually-hidden" aria-live="polite">
        {/* The slider speaks for itself while it has the focus. */}
        {!playing && !document.activeElement?.matches(".scrubber") && `${now}: ${told}`}
      </p>
      <div class="playback-bar">
        <p class="playback-bar-clock">
          <b>{now}</b> <span>/ {whole}</span>
        </p>
        <div class="playback-bar-keys">
          {key("first", first)}
          {key("previous", back)}
          {key(playing ? "pause" : "play", toggle, "primary")}
          {key("next", on)}
          {key("last", last)}
        </div>
        <select
          aria-label={page.speed}
          value={speed}
          onChange={(event) => props.onSpeed(Number(event.currentTarget.value))}
        >
          {SPEEDS.map((each) => (
            <option key={each} value={each}>
              {each}×
            </option>
          ))}
        </select>
      </div>
    </div>
  );
}
