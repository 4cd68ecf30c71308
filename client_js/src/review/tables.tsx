import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { boardOf, scoreOf } from "../rules/index.ts";
import { layOut, WatchTable } from "../table/index.ts";
import { isolate, raceTime, t } from "../text/index.ts";
import { Avatar, BareButton, useSize } from "../ui/index.ts";
import { Arrows } from "./arrows.tsx";
import { type Mistake, mistakeAt } from "./mistakes.ts";
import { frameAt, playedBy, type Replay, type Run } from "./replay.ts";
import { page } from "./words.ts";
import "./tables.css";

/** The height of a table's name and caption together. */
const TRIM = 56;

/** The number of columns that gives the largest cards. */
function bestColumns(count: number, width: number, height: number): number {
  const cards = Array.from({ length: count }, (_, fewer) => {
    const rows = Math.ceil(count / (fewer + 1));
    return layOut(width / (fewer + 1), Math.max(height / rows - TRIM, 1)).card.width;
  });
  return cards.indexOf(Math.max(...cards)) + 1;
}

export function RunAvatar({ run }: { run: Run }) {
  return <Avatar seat={{ name: run.name, bot: run.tag === "bot" }} />;
}

export function RunName({ run }: { run: Run }) {
  return (
    <>
      <bdi class="name" translate={false}>
        {run.name}
      </bdi>
      {run.tag && <span class="tag">{t[run.tag]}</span>}
    </>
  );
}

interface Props {
  variant: string;
  replay: Replay;
  runs: Run[];
  step: number;
  mistakes?: Mistake[];
  /** A mistake to draw on the board, with its better move. */
  explained?: Mistake | undefined;
  /** A control for the end of the caption. */
  action?: ComponentChildren;
  onEnlarge?: ((run: Run) => void) | undefined;
}

function caption(run: Run, step: number, losing: boolean): string {
  const played = playedBy(run, step);
  const move = `${played ? `${played}. ` : ""}${frameAt(run, step).said}`;
  if (losing) return page.losingMove({ move });
  if (!run.end || step < run.end.step) return move;
  if (run.best < 52) return page.stoppedAt({ time: raceTime(run.end.ms) });
  return run.hue === "hue-solver"
    ? page.winningMove({ move })
    : page.finishedIn({ time: raceTime(run.end.ms) });
}

function Table(props: Props & { run: Run }) {
  const { variant, replay, run, step, mistakes = [], explained, action, onEnlarge } = props;
  const { position } = frameAt(run, step);
  const board = useMemo(() => boardOf(replay.deal, position), [replay, position]);
  const losing = Boolean(mistakeAt(mistakes, run, playedBy(run, step)));
  const enlarge = t.race.enlarge({ name: isolate(run.name) });
  return (
    <div class={`replay-table ${run.hue}`} data-losing={losing}>
      <p class="replay-name">
        <RunName run={run} />
        <b class="replay-score">{scoreOf(position)}</b>
      </p>
      <WatchTable variant={variant} board={board} />
      {explained && <Arrows deal={replay.deal} position={position} mistake={explained} />}
      <p class="replay-caption">
        <span class="name">{caption(run, step, losing)}</span>
        {action}
        {onEnlarge && (
          <BareButton
            icon="grow"
            class="replay-enlarge"
            aria-label={enlarge}
            onClick={() => onEnlarge(run)}
          />
        )}
      </p>
    </div>
  );
}

/** These racers' boards at one moment, tiled to fill the parent. */
export function Tables(props: Props) {
  const box = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(box);
  const count = props.runs.length;
  const columns = useMemo(() => bestColumns(count, width, height), [count, width, height]);
  return (
    <div ref={box} class="replay-tables" style={{ "--across": columns }}>
      {props.runs.map((run) => (
        <Table key={run.hue} {...props} run={run} />
      ))}
    </div>
  );
}
