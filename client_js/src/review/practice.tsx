import { useMemo, useState } from "preact/hooks";
import { goTo, keepInEntry, keptInEntry } from "../platform/address.ts";
import { PracticeFrame, usePractice } from "../practice/index.ts";
import { scoreOf } from "../rules/index.ts";
import { isolate, t } from "../text/index.ts";
import { Link, Logo, withNames } from "../ui/index.ts";
import { type Place, practicePath, reviewPath } from "./place.ts";
import type { RaceRecord } from "./record.ts";
import { lineTo, type Run, raceReplay } from "./replay.ts";

interface Props {
  record: RaceRecord;
  from: Place;
}

/** Whether there is a game left to play after so many of a racer's moves. */
export function canPlayFrom(run: Run, played: number): boolean {
  const frame = run.frames[played];
  return Boolean(frame && scoreOf(frame.position) < 52);
}

/** The page at /review/<race>/<racer>/<moves>. Nothing that is played on it leaves the browser. */
export function Practice({ record, from }: Props) {
  const run = useMemo(() => raceReplay(record).runs[from.seat], [record]);
  if (run && canPlayFrom(run, from.played)) return <PracticeTable {...{ record, from, run }} />;
  return (
    <div class="page">
      <main class="door" tabIndex={-1}>
        <Logo />
        <h1>{t.review.practice.noPlace}</h1>
        <Link to={reviewPath(record.race, from)} look="button" label={t.review.practice.back} />
      </main>
    </div>
  );
}

function PracticeTable({ record, from, run }: Props & { run: Run }) {
  const say = t.review.practice;
  const begin = (kept: unknown) => ({
    race: practicePath(record.race, from),
    variant: record.variant,
    seed: record.seed,
    moves: Array.isArray(kept) ? kept : lineTo(run, from.played),
  });
  const [game, setGame] = useState(() => begin(keptInEntry()));
  const play = usePractice(game, keepInEntry);
  const startOver = () => {
    keepInEntry(null);
    setGame(begin(null));
  };
  const back = () => goTo(reviewPath(record.race, from));
  const won = play.score === 52;
  const header = (
    <>
      <h1>{withNames(say.from({ name: isolate(run.name), played: from.played }))}</h1>
      <p class="aside" role={won ? "alert" : undefined} key={won}>
        {won ? say.won : say.score({ score: play.score })}
      </p>
    </>
  );
  return (
    <PracticeFrame {...{ play, header }} back={[say.back, back]} again={[say.again, startOver]} />
  );
}
