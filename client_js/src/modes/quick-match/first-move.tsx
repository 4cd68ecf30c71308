import { awaitsFirstMoves } from "../../race/clock.tsx";
import type { RaceProps } from "../../race/layout.tsx";
import { useSecondsTo } from "../../ui/hooks.ts";

/** Time enough to look over the deal in peace. */
const WARN_AT_SECONDS = 12;

/** A quick match is called off if either side makes no move. */
export function FirstMove({ visit, race }: RaceProps) {
  const seconds = useSecondsTo(race.room.ends_at ?? 0, visit.connection.clock);
  if (!awaitsFirstMoves(race.room) || seconds > WARN_AT_SECONDS) return null;
  // The news that the line is down takes the same place, and matters more.
  if (visit.connection.status !== "online") return null;
  return (
    <div class="banners" role="status">
      <p class="banner waiting">
        {race.moved ? "Waiting for their first move" : "Make a move, or it's called off"}
        <span aria-hidden="true"> · {seconds} s</span>
      </p>
    </div>
  );
}
