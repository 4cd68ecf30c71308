// What a person is told away from the cards: how they stand, and what they are waiting for.
import type { EventProgress, EventView, Seat } from "../../protocol/index.ts";
import { longWait } from "../../text/index.ts";
import { say } from "../../text/modes/event.ts";
import { fieldPlace, isKnockout, runOver, sitsOut, type Words } from "./place.ts";

const hasRoundsLeft = ({ phase, round, settings }: EventView): boolean =>
  phase !== "over" && round < settings.rounds;

/** Why someone who is not entered cannot be, if the event shows that. */
export function whyNoEntry(event: EventView): string | null {
  const { phase, you, closed } = event;
  if (phase === "over") return say.noEntry.over;
  if (you) return you.out ? say.noEntry.out : null;
  if (phase !== "entry" && isKnockout(event)) return say.noEntry.knockout;
  if (!hasRoundsLeft(event)) return say.noEntry.lastRound;
  return closed ? say.noEntry.closed : null;
}

/** An entrant's standing, away from the table. `seat` is theirs in this round's heat. */
export function standingOf(
  event: EventView,
  progress: EventProgress | null,
  seat: Seat | undefined,
  now: number,
): Words {
  const { you, phase, entrants, table, round } = event;
  if (!you || phase === "entry") return { headline: say.entered, detail: say.stayHere };
  const raced = you.rounds.some(Boolean);
  const points = isKnockout(event)
    ? ""
    : say.points({ points: you.points, behind: (phase === "over" ? 0 : event.behind) ?? 0 });
  if (phase === "over") {
    if (!raced) return { headline: say.noEntry.over, detail: round ? say.didNotRace : "" };
    if (you.place > 1)
      return { headline: say.came({ place: you.place, entrants }), detail: points };
    const shared = table.some((row) => row.place === 1 && row.player !== you.player);
    return { headline: shared ? say.sharedWin : say.won, detail: points, tone: "good" };
  }
  if (you.out && !raced) return { headline: say.out, detail: say.didNotRace };
  if (you.out) return { headline: say.out, detail: say.came({ place: you.place, entrants }) };
  if (phase === "round" && seat && seat.status !== "racing" && seat.status !== "waiting") {
    const { headline, detail, tone } = fieldPlace(event, progress, true);
    if (!progress?.place) return { headline: runOver(seat), detail: "" };
    return {
      headline: runOver(seat),
      detail: tone
        ? say.soFarWithOutlook({ place: headline, outlook: detail })
        : say.soFar({ place: headline }),
      tone,
    };
  }
  if (phase === "round" && !sitsOut(event, now)) return { headline: say.seating, detail: "" };
  if (isKnockout(event)) {
    return phase === "round"
      ? { headline: say.entered, detail: say.noHeat }
      : { headline: say.through, detail: "", tone: "good" };
  }
  if (raced && phase === "break")
    return { headline: say.placed({ place: you.place, entrants }), detail: points };
  return {
    headline: say.entered,
    detail: hasRoundsLeft(event) ? say.fromRound({ round: round + 1 }) : say.noHeat,
  };
}

/** When the next round starts. `seconds` is the time until `next_at`. */
export function nextRound(event: EventView, seconds: number): string {
  const { round, paused, dealing, next_at, phase, entrants } = event;
  if (paused) return say.next.paused;
  if (dealing) return say.next.dealing;
  if (next_at === null) return say.next.organiser({ round: round + 1 });
  if (seconds > 0) return say.next.timed({ round: round + 1, wait: longWait(seconds) });
  return phase === "entry" && entrants < 2 ? say.next.tooFew : say.next.now({ round: round + 1 });
}
