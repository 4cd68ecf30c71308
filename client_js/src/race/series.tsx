import type { Room, Seat } from "../protocol/index.ts";
import "./badges.css";

/** A racer's score in the series: a pip for each win that it takes, filled for those they have. */
export function SeriesWins({ seat: { wins }, room }: { seat: Seat; room: Room }) {
  const { series } = room.settings;
  if (series < 2) return null;
  return (
    <span class="series-wins" role="img" aria-label={`${wins} of ${series} wins`}>
      {Array.from({ length: series }, (_, index) => (
        <i key={index} data-won={index < wins} />
      ))}
    </span>
  );
}
