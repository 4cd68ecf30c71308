import { useMemo, useRef, useState } from "preact/hooks";
import { reviewLink } from "../platform/address.ts";
import { t } from "../text/index.ts";
import { BareButton, CopyButton, Slot, useSession, withNames } from "../ui/index.ts";
import { useAnalysis } from "./fetch.ts";
import { MoveList } from "./move-list.tsx";
import { Places, Proof, SolverNote } from "./panels.tsx";
import { usePlayback } from "./playback.ts";
import type { RaceRecord } from "./record.ts";
import { playedBy, type Run, raceReplay, solverReplay } from "./replay.ts";
import { causeOf, resultOf, termsOf } from "./summary.ts";
import { RunAvatar, Tables } from "./tables.tsx";
import { Timeline } from "./timeline.tsx";
import { faultIn } from "./verify.ts";

/** The review of a record that could be read. */
export function RecordReview({ record }: { record: RaceRecord }) {
  const { variant, seed, settings } = record;
  const race = useMemo(() => raceReplay(record), [record]);
  const fault = useMemo(() => faultIn(record, race), [record, race]);
  const knownSeed = useSession().knownSeeds.of(record.race);
  const [analysis, askAgain] = useAnalysis(record.race, knownSeed);
  const found = typeof analysis === "string" ? null : analysis;
  const solution = record.solution ?? found?.solution;
  const line = useMemo(
    () => (solution ? solverReplay(race.deal, solution) : null),
    [race, solution],
  );
  const losses = useMemo(() => {
    const proven = race.runs.flatMap((run, seat) => {
      const move = found?.losing_moves[seat];
      return move && run.frames[move] ? [[run, move] as const] : [];
    });
    return new Map(proven);
  }, [race, found]);

  const [followed, setFollowed] = useState(race.runs.length > 1 ? null : (race.runs[0] ?? null));
  const [speed, setSpeed] = useState(2);
  // Each keeps its own place, so that a racer's game can be compared with the solver's.
  const racePlayback = usePlayback(race, speed);
  const linePlayback = usePlayback(line ?? race, speed);
  const solver = line?.runs[0];
  const solving = line !== null && followed === solver;
  const [replay, playback] = solving ? [line, linePlayback] : [race, racePlayback];
  const { step } = playback.at;
  const played = followed ? playedBy(followed, step) : 0;

  const stage = useRef<HTMLDivElement>(null);
  const follow = (run: Run | null) => {
    (run === solver ? racePlayback : linePlayback).seek(null);
    setFollowed(run);
  };
  const showLoss = (run: Run) => {
    follow(run);
    racePlayback.seek(run.frames[losses.get(run) ?? 0] ?? null);
    stage.current?.scrollIntoView({ block: "nearest" });
  };

  // The playhead moves every frame. The rest changes only with a move, or not at all.
  const tables = useMemo(
    () => (
      <Tables
        {...{ variant, replay, step, losses }}
        runs={followed ? [followed] : replay.runs}
        onEnlarge={followed ? undefined : follow}
      />
    ),
    [replay, followed, step, losses, solver],
  );
  const moves = useMemo(
    () =>
      followed && (
        <MoveList
          run={followed}
          played={played}
          lostAt={losses.get(followed)}
          onSeek={playback.seek}
        />
      ),
    [followed, played, losses],
  );
  const summary = useMemo(() => {
    const unproven = !losses.size && race.runs.some((run) => run.best < 52 && run.frames[1]);
    const deal = { variant, seed, undo: settings.undo !== false };
    return (
      <section class="panel stack" aria-label={t.result.title}>
        <p class="aside">{termsOf(record)}</p>
        <Places record={record} replay={race} losses={losses} onLoss={showLoss} />
        <SolverNote line={line} analysis={analysis} unproven={unproven} onRetry={askAgain} />
        <div class="review-actions">
          <Slot at="reviewActions" props={{ deal }} />
          <CopyButton text={reviewLink(record.race)} />
        </div>
      </section>
    );
  }, [race, line, analysis, losses]);
  const proof = useMemo(() => <Proof record={record} fault={fault} />, [record, fault]);

  const { headline, reason } = resultOf(record, race);
  return (
    <main class="analysis" tabIndex={-1}>
      <div class="analysis-result">
        <h1 data-long={headline.length > 26}>{withNames(headline)}</h1>
        {fault ? (
          <p class="fault" role="alert">
            {t.review.distrust}
          </p>
        ) : (
          <p class="aside">{`${reason} ${causeOf(record)}`.trim()}</p>
        )}
      </div>
      <div ref={stage} class="analysis-stage">
        <Views runs={race.runs} solver={solver} followed={followed} onFollow={follow} />
        {tables}
        <Timeline
          {...{ replay, playback, followed, speed }}
          inMoves={solving}
          losses={solving ? new Map() : losses}
          onLoss={showLoss}
          onSpeed={setSpeed}
        />
      </div>
      <div class="analysis-notes">
        {moves}
        {summary}
        {proof}
      </div>
    </main>
  );
}

interface ViewsProps {
  runs: Run[];
  solver: Run | undefined;
  followed: Run | null;
  onFollow: (run: Run | null) => void;
}

function Views({ runs, solver, followed, onFollow }: ViewsProps) {
  const choice = (run: Run | null) => ({
    "aria-pressed": followed === run,
    onClick: () => onFollow(run),
  });
  return (
    <fieldset class="analysis-views" aria-label={t.review.views} data-crowded={runs.length > 3}>
      {runs.length > 1 && (
        <BareButton icon="grid" label={<span>{t.review.all}</span>} {...choice(null)} />
      )}
      {runs.map((run) => (
        <button key={run.hue} type="button" class={`of-racer ${run.hue}`} {...choice(run)}>
          <RunAvatar run={run} />
          <bdi class="name" translate={false}>
            {run.name}
          </bdi>
        </button>
      ))}
      {solver && <BareButton label={t.review.solver} {...choice(solver)} />}
    </fieldset>
  );
}
