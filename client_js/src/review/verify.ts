// Checking a record with nothing but the rules that this page carries.

import { commitmentOf } from "../rules/index.ts";
import type { RaceRecord } from "./record.ts";
import { type Replay, solverReplay } from "./replay.ts";
import { page } from "./words.ts";

/** The first thing in the record that does not hold, as a sentence; null if all of it does. */
export function faultIn(record: RaceRecord, replay: Replay): string | null {
  if (commitmentOf(record.seed) !== record.commitment.trim().toLowerCase()) {
    return page.wrongSeed;
  }
  if (replay.fault) return replay.fault;
  if (record.solution && !solverReplay(replay.deal, record.solution)) return page.wrongSolution;
  return resultHolds(record, replay) ? null : page.wrongResult;
}

function resultHolds({ racers, winner, outcome }: RaceRecord, { runs }: Replay): boolean {
  if (outcome === "called_off") return winner === null && racers.every(({ place }) => !place);
  const places = runs.map(({ best, bestStep }) => {
    const ahead = runs.filter((run) => (run.best - best || bestStep - run.bestStep) > 0);
    return ahead.length + 1;
  });
  const first = places.indexOf(1);
  const alone = first === places.lastIndexOf(1);
  const unfinished = runs.length === 1 ? "none" : alone ? "cards" : "draw";
  const due = runs[first]?.best === 52 ? "finished" : unfinished;
  const won = due === "finished" || due === "cards";
  return (
    racers.every(({ place }, seat) => place === places[seat]) &&
    winner === (won ? racers[first]?.player : null) &&
    (outcome ?? due) === due
  );
}
