import type { Seat } from "../protocol/index.ts";

/** Who leads now. A tie goes to whoever got there first, as the places will. */
export function leaderOf(seats: readonly Seat[], before: string | null): string | null {
  const settled = seats.filter((seat) => seat.place === 1);
  const most = Math.max(...seats.map((seat) => seat.best));
  const front = settled.length > 0 ? settled : seats.filter((seat) => seat.best === most);
  if (seats.length < 2) return null;
  if (front.length === 1) return front[0]?.player ?? null;
  return settled.length === 0 && front.some((seat) => seat.player === before) ? before : null;
}

/** A racer's settled place, or else the one that they hold for now. */
export function placeOf(seat: Seat, seats: readonly Seat[], leader: string | null): number {
  const ahead = (other: Seat) =>
    other.best > seat.best || (other.best === seat.best && other.player === leader);
  return seat.place ?? 1 + seats.filter((other) => other !== seat && ahead(other)).length;
}
