import type { Room, Seat } from "../protocol/index.ts";
import "./badges.css";

const FIRST_RATING = 1500;

/** A quick match shows both ratings, a newcomer's too. Elsewhere, only those that were earned. */
function ratingOf({ rating }: Seat, { kind }: Room): number | null {
  if (kind === "daily" || kind === "ghost") return null;
  return rating ?? (kind === "match" ? FIRST_RATING : null);
}

export function Rating({ seat, room }: { seat: Seat; room: Room }) {
  const rating = ratingOf(seat, room);
  const change = seat.rating_change;
  if (rating === null) return null;
  return (
    <span class="seat-rating">
      <span class="visually-hidden">rated </span>
      {rating}
      {change !== null && (
        <b data-fell={change < 0}>{` ${change < 0 ? "−" : "+"}${Math.abs(change)}`}</b>
      )}
    </span>
  );
}
