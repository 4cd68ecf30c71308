import { useEffect, useMemo, useState } from "preact/hooks";
import { goTo, keepInEntry, keptInEntry } from "../platform/address.ts";
import { scoreOf } from "../rules/index.ts";
import { PlayTable } from "../table/index.ts";
import { isolate, t } from "../text/index.ts";
import { Button, Link, Logo, withNames } from "../ui/index.ts";
import { type Place, practicePath, reviewPath } from "./place.ts";
import { practicePlay } from "./practice-play.ts";
import type { RaceRecord } from "./record.ts";
import { lineTo, type Run, raceReplay } from "./replay.ts";
import "./practice.css";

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
  const begin = (kept: unknown) => {
    const moves = Array.isArray(kept) ? kept : lineTo(run, from.played);
    return practicePlay(
      practicePath(record.race, from),
      record.variant,
      record.seed,
      moves,
      keepInEntry,
    );
  };
  const [{ play, tries }, setGame] = useState(() => ({ play: begin(keptInEntry()), tries: 0 }));
  useEffect(() => () => play.close(), [play]);
  const startOver = () => {
    keepInEntry(null);
    setGame({ play: begin(null), tries: tries + 1 });
  };
  const back = () => goTo(reviewPath(record.race, from));
  const won = play.score === 52;
  return (
    <div class="practice" data-won={won}>
      <header>
        <Button look="quiet square" icon="back" aria-label={say.back} onClick={back} />
        <div>
          <h1>{withNames(say.from({ name: isolate(run.name), played: from.played }))}</h1>
          <p class="aside" role={won ? "alert" : undefined} key={won}>
            {won ? say.won : say.score({ score: play.score })}
          </p>
        </div>
        <Button label={say.again} onClick={startOver} />
      </header>
      <main tabIndex={-1}>
        <PlayTable key={tries} play={play} onStop={back} unscored />
      </main>
    </div>
  );
}
