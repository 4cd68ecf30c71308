// The addresses of one racer's position in a past race.

export interface Place {
  seat: number;
  /** How many moves the racer had made. */
  played: number;
}

export function readPlace(text: string): Place | null {
  const [, seat, played] = /^(\d+)\/(\d+)\/?$/.exec(text) ?? [];
  return played ? { seat: Number(seat), played: Number(played) } : null;
}

export const reviewPath = (race: string, place: Place | null): string =>
  `review/${encodeURIComponent(race)}${place ? `#${place.seat}/${place.played}` : ""}`;

export const practicePath = (race: string, place: Place): string =>
  reviewPath(race, place).replace("#", "/");
