// What can be told of an event's stage from its message.
import type { EventView } from "../../../protocol/index.ts";

/** Whether someone who came now would get a heat, were entry open. */
export function hasRoundToJoin(event: Pick<EventView, "phase" | "round" | "settings">): boolean {
  const { phase, round, settings } = event;
  if (phase === "entry") return true;
  return phase !== "over" && settings.format === "league" && round < settings.rounds;
}

/** The first round needs two. A later one goes on with whoever is left. */
export const hasEnoughRacers = ({ racers, round }: EventView): boolean => racers >= (round ? 1 : 2);
