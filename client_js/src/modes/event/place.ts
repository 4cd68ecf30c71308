// Where a person stands in an event, and the words for it.
import type { EventProgress, EventView, Room, Seat } from "../../protocol/index.ts";
import { raceTime } from "../../text/index.ts";
import { say } from "../../text/modes/event.ts";

export const isEntered = ({ you }: EventView): boolean => you !== null && !you.away;

export const isKnockout = ({ settings }: EventView): boolean => settings.format === "knockout";

/** Whether an entrant has no heat to expect just now. Until the cards are out, one may yet come. */
export function sitsOut({ you, phase, heat, starts_at }: EventView, now: number): boolean {
  return Boolean(you?.out) || (phase === "round" && !heat && now > (starts_at ?? 0));
}

/** A heat of two is the whole field. In any other, winning the heat decides nothing. */
export const isDuel = ({ seats }: Room): boolean => seats.length <= 2;

export interface Words {
  headline: string;
  detail: string;
  tone?: "good" | "bad" | undefined;
}

/** What a round is for, to someone who has no place in it. */
export function stakesOf({ racers, through }: EventView): string {
  if (through === null) return say.racers({ count: racers });
  return through === 1 ? say.final : say.goThrough({ through, racers });
}

/** A racer's place in the whole field, and what they need. `done`: their run is over. */
export function fieldPlace(event: EventView, progress: EventProgress | null, done: boolean): Words {
  const { round, settings, racers, through } = event;
  const stage = say.round({ round, rounds: settings.rounds });
  if (!progress?.place) return { headline: stage, detail: stakesOf(event) };
  const { place, going_through, line, leaders } = progress;
  const headline = say.inField({ place, racers });
  if (through === null) {
    const [leader] = leaders;
    if (!leader || place === 1 || leader.best === 52) return { headline, detail: stage };
    return { headline, detail: say.leaderHas({ cards: leader.best }) };
  }
  const final = through === 1;
  if (going_through) {
    return {
      headline,
      detail: final ? say.leadingFinal : say.goingThrough({ through }),
      tone: "good",
    };
  }
  if (done || line === null || line === 52) {
    return {
      headline,
      detail: final ? say.trailingFinal : say.outsideTop({ through }),
      tone: "bad",
    };
  }
  return {
    headline,
    detail: (final ? say.needToLead : say.needToPass)({ cards: line + 1 }),
    tone: "bad",
  };
}

export function runOver({ time_ms, best, out_of_moves }: Seat): string {
  if (time_ms !== null) return say.runOver.finished({ time: raceTime(time_ms) });
  return (out_of_moves ? say.runOver.outOfMoves : say.runOver.ended)({ best });
}
