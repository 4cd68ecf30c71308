// How a past race is put to someone who may not have been in it.
import { counted, isolate, raceTime, terms } from "../text/format.ts";
import type { RaceRecord } from "./record.ts";
import type { Replay, Run } from "./replay.ts";

export function resultOf(
  record: RaceRecord,
  { runs }: Replay,
): { headline: string; reason: string } {
  if (record.outcome === "called_off") {
    return { headline: "Called off", reason: "This race has no winner and no places." };
  }
  const winner = runs[record.racers.findIndex(({ player }) => player === record.winner)];
  if (winner) {
    const who = isolate(winner.name) + (winner.tag ? ` (${winner.tag.toLowerCase()})` : "");
    const finish = winner.best === 52 && winner.end;
    return finish
      ? { headline: `${who} won`, reason: `All 52 cards home in ${raceTime(finish.ms)}.` }
      : { headline: `${who} won on cards`, reason: `Nobody finished. Best: ${winner.best} of 52.` };
  }
  return runs.length > 1
    ? { headline: "A draw", reason: "Nobody finished, and first place was shared." }
    : { headline: "Not finished", reason: `${runs[0]?.best} of 52 cards made it home.` };
}

export function termsOf({ variant, settings, custom, started_at }: RaceRecord): string {
  const set = terms({ ...settings, variant }, custom === true);
  if (!started_at) return set;
  return `${set} · ${new Date(started_at).toLocaleDateString([], { dateStyle: "medium" })}`;
}

export function tallyOf({ best, end, frames }: Run): string {
  const reached = best === 52 && end ? raceTime(end.ms) : `${best} of 52`;
  return `${reached} · ${counted(frames.length - 1, "move")}`;
}
