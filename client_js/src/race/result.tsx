import { useState } from "preact/hooks";
import { Challenge } from "../modes/ghost/challenge.tsx";
import { DailyResult } from "../pages/index.ts";
import type { Room, Seat } from "../protocol/index.ts";
import { counted, ordinal, raceTime, termsOfRoom, verdict } from "../text/format.ts";
import { Avatar, hueOf, SeatName } from "../ui/avatar.tsx";
import { Logo } from "../ui/icon.tsx";
import { Page } from "../ui/page.tsx";
import { ReviewLink } from "../ui/review-link.tsx";
import { Rating } from "./badges.tsx";
import type { RaceProps } from "./layout.tsx";
import { NextRace } from "./next-race.tsx";
import { hasCompany, ReactionBubble, ReactionRow } from "./reactions.tsx";
import { SeriesWins } from "./series.tsx";
import { Watching } from "./watching.tsx";
import "./result.css";

export function Result({ visit, race }: RaceProps) {
  const [looking, setLooking] = useState(false);
  if (looking) return <Watching visit={visit} race={race} onResult={() => setLooking(false)} />;
  const { room } = race;
  const { headline, reason } = verdict(room, visit.me.player);
  const placed = [...room.seats].sort((a, b) => (a.place ?? 9) - (b.place ?? 9));
  const raced = room.outcome !== "called_off";
  const secret = (room.revealed_at ?? 0) > visit.connection.clock.now();
  return (
    <Page visit={visit} name="result">
      <div class="verdict" data-won={room.winner === visit.me.player}>
        <Logo />
        <h1>{headline}</h1>
        <p>{raced || !race.seat ? reason : whyCalledOff(race.moved)}</p>
        <p class="verdict-terms">{termsOfRoom(room)}</p>
      </div>
      <div class="result-body stack">
        <ol class="seats" aria-label="Places">
          {placed.map((seat) => (
            <Placing key={seat.player} visit={visit} race={race} seat={seat} />
          ))}
        </ol>
        {room.kind === "daily" && race.seat && <DailyResult visit={visit} race={race} />}
        {hasCompany(room) && <ReactionRow visit={visit} />}
        <NextRace visit={visit} race={race} />
        {raced && !secret && (
          <div class="row">
            <ReviewLink race={race.id} look="button wide">
              Review
            </ReviewLink>
            <button type="button" class="button wide" onClick={() => setLooking(true)}>
              {room.seats.length > 1 ? "Boards" : "Board"}
            </button>
            {room.kind === "plain" && (
              <button type="button" class="button wide" onClick={() => visit.moveOn()}>
                Lobby
              </button>
            )}
          </div>
        )}
        {raced && !secret && race.moved && <Challenge race={race} />}
        {raced && room.seed !== null && <Seal race={race.id} room={room} />}
      </div>
    </Page>
  );
}

function whyCalledOff(moved: boolean): string {
  return `${moved ? "Your opponent" : "You"} made no move in time, so the match isn't rated.`;
}

function Placing({ visit, race: { room }, seat }: RaceProps & { seat: Seat }) {
  return (
    <li class={`seat ${hueOf(seat, room)}`} data-winner={seat.player === room.winner}>
      {room.seats.length > 1 && seat.place && <span class="placing">{ordinal(seat.place)}</span>}
      <Avatar seat={seat} />
      <div class="placed">
        <p>
          <SeatName seat={seat} linked />
          {seat.player === visit.me.player && <span class="tag">You</span>}
        </p>
        <p>
          <Rating seat={seat} room={room} />
          <SeriesWins seat={seat} room={room} />
        </p>
      </div>
      <span class="seat-state">
        {visit.reactions.of(seat.player) ? (
          <ReactionBubble reaction={visit.reactions.of(seat.player)} />
        ) : (
          room.outcome !== "called_off" &&
          (seat.time_ms === null ? counted(seat.best, "card") : raceTime(seat.time_ms))
        )}
      </span>
    </li>
  );
}

function Seal({ race, room }: { race: string; room: Room }) {
  return (
    <details class="seal aside">
      <summary>The deal: seed and solution</summary>
      <p>
        The fingerprint shown before the start is the SHA-256 of this seed, so the cards were fixed
        before anyone moved.
      </p>
      <dl>
        <dt>Seed</dt>
        <dd class="digits">{room.seed}</dd>
        <dt>Fingerprint</dt>
        <dd class="digits">{room.commitment}</dd>
      </dl>
      {room.solution && (
        <p>
          It can be won in {counted(room.solution.length, "move")}.{" "}
          <ReviewLink race={race}>See the solution in the review</ReviewLink>
        </p>
      )}
    </details>
  );
}
