import type { EventView } from "../../protocol/index.ts";
import { clockTime } from "../../text/index.ts";
import { say } from "../../text/modes/event.ts";
import { useClock, useSecondsTo } from "../../ui/index.ts";
import { useEvent } from "./following.ts";
import { isKnockout, stakesOf } from "./place.ts";
import { nextRound } from "./waiting.ts";

/** How long this round has to run, as this viewer sees it, or when the next one starts. */
export function useTiming(event: EventView): string {
  const { phase, round, settings, ends_at, next_at } = event;
  const delay = useEvent().progress?.delay ?? 0;
  const seconds = useSecondsTo(ends_at ? ends_at + delay : (next_at ?? 0), useClock());
  if (phase !== "round") return nextRound(event, seconds);
  return say.timeLeft({
    round: say.round({ round, rounds: settings.rounds }),
    time: clockTime(Math.min(seconds, settings.seconds)),
  });
}

export function Timing({ event }: { event: EventView }) {
  return (
    <p class="event-timing">
      <b role="timer">{useTiming(event)}</b>
      {isKnockout(event) && event.racers > 1 && <span>{stakesOf(event)}</span>}
    </p>
  );
}
