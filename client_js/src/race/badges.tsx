import type { Room, Seat } from "../protocol/index.ts";
import { signed, t } from "../text/index.ts";
import { useMode } from "../ui/index.ts";
import "./badges.css";

const FIRST_RATING = 1500;

type Props = { seat: Seat; room: Room };

/** `brief`: there is room for it only where the mode always shows ratings. */
export function Rating({ seat, room, brief }: Props & { brief?: boolean }) {
  const { ratings } = useMode(room);
  const rating = seat.rating ?? (ratings === "always" ? FIRST_RATING : null);
  const change = seat.rating_change;
  if (rating === null || ratings === "never" || (brief && ratings !== "always")) return null;
  return (
    <span class="seat-rating">
      <span class="visually-hidden">{t.race.rated}</span>
      {rating}
      {change !== null && <b data-fell={change < 0}>{` ${signed(change)}`}</b>}
    </span>
  );
}

/** A racer's score in the series: a pip for each win that it takes, filled for those they have. */
export function SeriesWins({ seat: { wins }, room }: Props) {
  const { series } = room.settings;
  if (series < 2) return null;
  return (
    <span class="series-wins" role="img" aria-label={t.race.seriesWins(wins, series)}>
      {Array.from({ length: series }, (_, index) => (
        <i key={index} data-won={index < wins} />
      ))}
    </span>
  );
}
