import type { Room } from "../protocol/index.ts";
import { called } from "../text/format.ts";
import type { RaceProps } from "./layout.tsx";

function againIn({ kind, settings, series_winner }: Room): string {
  if (kind === "daily") return "Try again, for practice";
  if (kind === "ghost") return "Race the ghost again";
  if (kind === "match") return "Rematch, unrated";
  if (settings.seats === 1) return "Deal again";
  if (settings.series === 1) return "Rematch";
  return series_winner ? "New series" : "Next race";
}

/** The way on, which follows the room as it is now, while the result above stays as it was. */
export function NextRace({ visit, race }: RaceProps) {
  const { room, seat } = visit;
  if (!room) return null;
  const { kind, settings, series_winner, outcome } = race.room;
  const others = room.seats.filter((other) => other !== seat && !other.left);
  const keen = others.filter((other) => other.ready && !other.level).map((other) => called(other));
  const deserted = room.settings.seats > 1 && others.length === 0;
  const matched = kind === "match" && race.seat !== undefined;
  const wish = settings.series > 1 && !series_winner ? "the next race" : "a rematch";
  const takeSeat = () => {
    visit.changeRole("racer");
    visit.moveOn();
  };
  let news = "";
  if (keen.length > 1) news = `${keen.length} racers want ${wish}.`;
  else if (keen.length === 1) news = `${keen[0]} wants ${wish}.`;
  else if (!seat) news = "Stay here to watch the next race.";
  else if (deserted) news = matched ? "Your opponent has left." : "Everyone else has left.";
  const again = seat && !(matched && (deserted || (outcome === "called_off" && !keen.length)));
  return (
    <>
      <p class="result-news" role="status" data-expected={kind === "plain" || kind === "match"}>
        {news}
      </p>
      <div class="row result-next">
        {matched && (
          <button type="button" class="button primary large wide" onClick={() => visit.seek()}>
            New opponent
          </button>
        )}
        {again && (
          <button
            type="button"
            class={matched || kind === "daily" ? "button wide" : "button primary large wide"}
            onClick={() => visit.rematch()}
          >
            {seat.ready ? "Waiting…" : againIn(race.room)}
          </button>
        )}
        {!seat &&
          !visit.connection.incognito &&
          kind === "plain" &&
          others.length < room.settings.seats && (
            <button type="button" class="button primary large wide" onClick={takeSeat}>
              Take a seat
            </button>
          )}
      </div>
    </>
  );
}
