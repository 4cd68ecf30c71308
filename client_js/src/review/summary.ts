// How a past race is put to someone who may not have been in it.

import { describeTerms } from "../session/index.ts";
import { dateOf, isolate, lookUp, raceTime, t } from "../text/index.ts";
import type { RaceRecord } from "./record.ts";
import type { Replay, Run } from "./replay.ts";

export function resultOf(record: RaceRecord, { runs }: Replay) {
  const { outcome, racers, winner: first, part_of } = record;
  const say = t.review;
  if (outcome === "called_off") return { headline: t.result.calledOff, reason: say.noPlaces };
  const winner = runs[racers.findIndex(({ player }) => player === first)];
  if (winner) {
    const name = isolate(winner.name);
    const who = winner.tag ? { ghost: say.ghostName, bot: t.botName }[winner.tag]({ name }) : name;
    const inHeat = part_of && say.wonHeat({ name: who });
    return winner.best === 52 && winner.end
      ? {
          headline: inHeat || say.won({ name: who }),
          reason: t.result.finishedIn({ time: raceTime(winner.end.ms) }),
        }
      : {
          headline: inHeat || say.wonOnCards({ name: who }),
          reason: say.best({ cards: winner.best }),
        };
  }
  if (runs.length > 1) return say.draw;
  return { headline: say.unfinished, reason: t.result.cardsHome({ cards: runs[0]?.best ?? 1 }) };
}

/** What cut the race short, if anything did and the record knows. */
export function causeOf({ ended_by }: RaceRecord): string {
  return lookUp(t.result.endedBy, ended_by) ?? "";
}

export function termsOf({ variant, settings, custom, started_at }: RaceRecord): string {
  const set = describeTerms({ ...settings, variant }, custom === true);
  if (!started_at) return set;
  return `${set} · ${dateOf(started_at)}`;
}

export function tallyOf({ best, end, frames }: Run): string {
  const reached = best === 52 && end ? raceTime(end.ms) : t.outOf52({ cards: best });
  return t.review.tally({ reached, moves: frames.length - 1 });
}
