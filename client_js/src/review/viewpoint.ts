// What the reader of a review is looking at: whose board, and at which moment.
import { useState } from "preact/hooks";
import type { Mistake } from "./mistakes.ts";
import { readPlace } from "./place.ts";
import { usePlayback } from "./playback.ts";
import { lineTo, playedBy, type Replay, type Run, solverReplay } from "./replay.ts";

/** `solution` is the solver's line from the deal. The address may name a place to begin at. */
export function useViewpoint(race: Replay, solution: Replay | null) {
  const [opening] = useState(() => {
    const place = readPlace(location.hash.slice(1));
    const run = place && race.runs[place.seat];
    return place && run ? { run, frame: run.frames[place.played] } : null;
  });
  const alone = race.runs.length === 1 ? race.runs[0] : null;
  const [racer, setRacer] = useState(opening?.run ?? alone ?? null);
  /** The solver's line that is on show in place of the race: from the deal, or from a mistake. */
  const [line, setLine] = useState<Replay | null>(null);
  const [speed, setSpeed] = useState(2);
  // Each keeps its own place, so that a racer's game can be compared with the solver's.
  const racePlayback = usePlayback(race, speed, false, opening?.frame);
  const solutionPlayback = usePlayback(solution ?? race, speed);
  const variationPlayback = usePlayback(line ?? race, speed);
  const playback = !line ? racePlayback : line === solution ? solutionPlayback : variationPlayback;
  const followed = line ? (line.runs[0] ?? null) : racer;

  const turnTo = (run: Run | null, shown: Replay | null) => {
    for (const each of [solutionPlayback, variationPlayback]) each.seek(null);
    if (shown) racePlayback.seek(null);
    setRacer(run);
    setLine(shown);
  };
  return {
    replay: line ?? race,
    solving: line !== null,
    playback,
    followed,
    played: followed ? playedBy(followed, playback.at.step) : 0,
    speed,
    setSpeed,
    follow: (run: Run | null) => turnTo(run, null),
    showSolution: () => turnTo(null, solution),
    show(run: Run, played: number) {
      turnTo(run, null);
      racePlayback.seek(run.frames[played] ?? null);
    },
    /** Goes to the better move, in a game that is the racer's up to the mistake. */
    showWin({ run, move, better }: Mistake) {
      const before = lineTo(run, move - 1);
      const variation = solverReplay(race.deal, [...before, ...better]);
      if (!variation) return;
      turnTo(null, variation);
      variationPlayback.seek(variation.runs[0]?.frames[before.length + 1] ?? null);
    },
  };
}
