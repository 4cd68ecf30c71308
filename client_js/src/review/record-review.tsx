import { useMemo, useRef } from "preact/hooks";
import { goTo, readdress, reviewLink } from "../platform/address.ts";
import { t } from "../text/index.ts";
import { BareButton, CopyButton, Slot, useReportable, useSession, withNames } from "../ui/index.ts";
import { useAddressed } from "./addressed.ts";
import { useAnalysis } from "./fetch.ts";
import { MistakeCard } from "./mistake-card.tsx";
import { judgedIn, type Mistake, mistakeAt, mistakesIn } from "./mistakes.ts";
import { MoveList } from "./move-list.tsx";
import { Places, Proof, SolverNote } from "./panels.tsx";
import { practicePath, reviewPath } from "./place.ts";
import { canPlayFrom } from "./practice.tsx";
import { namesInRecord, type RaceRecord } from "./record.ts";
import { type Run, raceReplay, solverReplay } from "./replay.ts";
import { causeOf, resultOf, termsOf } from "./summary.ts";
import { Tables } from "./tables.tsx";
import { TimePanel } from "./time-panel.tsx";
import { Timeline } from "./timeline.tsx";
import { faultIn } from "./verify.ts";
import { useViewpoint } from "./viewpoint.ts";
import { Views } from "./views.tsx";
import { page } from "./words.ts";

const NONE: never[] = [];

/** The seat whose time is of most interest: the reader's own, or else the runner-up's. */
function seatToExplain({ racers }: RaceRecord, reader: string): number {
  const seats = [
    racers.findIndex(({ player }) => player === reader),
    racers.findIndex(({ place }) => place === 2),
  ];
  return seats.find((seat) => seat >= 0) ?? 0;
}

/** The review of a record that could be read. */
export function RecordReview({ record }: { record: RaceRecord }) {
  const { variant, seed, settings } = record;
  const { knownSeeds, connection } = useSession();
  useReportable(namesInRecord(record));
  const race = useMemo(() => raceReplay(record), [record]);
  const fault = useMemo(() => faultIn(record, race), [record, race]);
  const [analysis, askAgain] = useAnalysis(record.race, knownSeeds.of(record.race));
  const found = typeof analysis === "string" ? null : analysis;
  const solution = record.solution ?? found?.solution;
  const line = useMemo(
    () => (solution ? solverReplay(race.deal, solution) : null),
    [race, solution],
  );
  const judged = useMemo(() => (found ? judgedIn(found, race) : []), [race, found]);
  const mistakes = useMemo(() => mistakesIn(judged, race), [race, judged]);

  const view = useViewpoint(race, line);
  const { replay, playback, followed, played, solving, speed } = view;
  const { step } = playback.at;
  const seat = followed ? race.runs.indexOf(followed) : -1;
  // Only a step lands on a frame itself, so dragging or playing through a mistake does not open it.
  const coming = mistakeAt(mistakes, followed, played + 1);
  const explained = coming?.before === playback.at && !playback.playing ? coming : undefined;
  const atOpening = race.runs.length === 1 && played === 0;
  const place = seat < 0 || atOpening ? null : { seat, played };
  useAddressed(solving || playback.playing ? null : reviewPath(record.race, place));

  const stage = useRef<HTMLDivElement>(null);
  const show = (run: Run, moves: number) => {
    view.show(run, moves);
    stage.current?.scrollIntoView({ block: "nearest" });
  };
  const explain = ({ run, move }: Mistake) => show(run, move - 1);
  const practise = () => {
    readdress(reviewPath(record.race, { seat, played }));
    goTo(practicePath(record.race, { seat, played }));
  };
  const tableAction = () => {
    if (!followed || solving || explained || !canPlayFrom(followed, played)) return null;
    const made = mistakeAt(mistakes, followed, played);
    const label = made ? page.mistake.why : t.review.practice.open;
    const act = made ? () => explain(made) : practise;
    return <BareButton class="replay-action" label={label} onClick={act} />;
  };

  // The playhead moves every frame. The rest changes only with a move, or not at all.
  const tables = useMemo(
    () => (
      <Tables
        {...{ variant, replay, step, mistakes, explained }}
        runs={followed ? [followed] : replay.runs}
        action={tableAction()}
        onEnlarge={followed ? undefined : view.follow}
      />
    ),
    [replay, followed, step, mistakes, explained],
  );
  const moves = useMemo(
    () => followed && <MoveList {...{ played, mistakes }} run={followed} onSeek={playback.seek} />,
    [followed, played, mistakes],
  );
  const summary = useMemo(() => {
    const unproven = !mistakes.length && race.runs.some((run) => run.best < 52 && run.frames[1]);
    const deal = { variant, seed, undo: settings.undo !== false };
    return (
      <section class="panel stack" aria-label={t.result.title}>
        <p class="aside">{termsOf(record)}</p>
        <Places record={record} replay={race} judged={judged} onShow={show} />
        <SolverNote line={line} analysis={analysis} unproven={unproven} onRetry={askAgain} />
        <div class="review-actions">
          <Slot at="reviewActions" props={{ deal }} />
          <CopyButton text={reviewLink(record.race)} />
        </div>
      </section>
    );
  }, [race, line, analysis]);
  const timed = seat < 0 ? seatToExplain(record, connection.me.player) : seat;
  const time = useMemo(
    () => !fault && <TimePanel key={timed} record={record} runs={race.runs} seat={timed} />,
    [race, timed],
  );
  const proof = useMemo(() => <Proof record={record} fault={fault} />, [record, fault]);

  const chances = analysis === "thinking" ? NONE : found?.chances;
  const following = explained && mistakes[(mistakes.indexOf(explained) + 1) % mistakes.length];
  const { headline, reason } = resultOf(record, race);
  return (
    <main class="analysis" tabIndex={-1}>
      <div class="analysis-result">
        <h1 data-long={headline.length > 26}>{withNames(headline)}</h1>
        {fault ? (
          <p class="fault" role="alert">
            {page.distrust}
          </p>
        ) : (
          <p class="aside">{`${reason} ${causeOf(record)}`.trim()}</p>
        )}
      </div>
      <div ref={stage} class="analysis-stage">
        <Views
          {...{ followed, solving }}
          runs={race.runs}
          onFollow={view.follow}
          onSolver={line ? view.showSolution : undefined}
        />
        {tables}
        <div class="analysis-below">
          {explained && (
            <MistakeCard
              deal={race.deal}
              mistake={explained}
              onPractise={practise}
              onSeeWin={() => view.showWin(explained)}
              onNext={following && following !== explained ? () => explain(following) : undefined}
              onClose={() => playback.seek({ ...playback.at })}
            />
          )}
          <Timeline
            {...{ replay, playback, followed, speed }}
            inMoves={solving}
            chances={solving ? undefined : chances}
            mistakes={solving ? NONE : mistakes}
            onMistake={explain}
            onSpeed={view.setSpeed}
          />
        </div>
      </div>
      <div class="analysis-notes">
        {moves}
        {summary}
        {time}
        {proof}
      </div>
    </main>
  );
}
