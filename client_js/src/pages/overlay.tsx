import { useLayoutEffect } from "preact/hooks";
import type { Room, Seat } from "../protocol/index.ts";
import { Rating } from "../race/badges.tsx";
import { Boards } from "../race/boards.tsx";
import { RaceClock } from "../race/clock.tsx";
import type { RaceProps } from "../race/layout.tsx";
import { SeriesWins } from "../race/series.tsx";
import type { Race } from "../session/race.ts";
import type { Visit } from "../session/session.ts";
import { called, standing, termsOfRoom, verdict } from "../text/format.ts";
import { hueOf, SeatName } from "../ui/avatar.tsx";
import { useChanges, useDelayed, useSecondsTo } from "../ui/hooks.ts";
import { Icon, Logo } from "../ui/icon.tsx";
import "./overlay.css";

const WITH_BOARDS = new URLSearchParams(location.search).has("boards");

/** A scoreboard on nothing, to lay over a stream. It takes no input and never shows the code. */
export function Overlay({ visit }: { visit: Visit }) {
  useChanges(visit);
  useLayoutEffect(() => document.documentElement.classList.add("see-through"), []);
  const { race, turnedAway } = visit;
  const room = race?.room ?? visit.room;
  const down = useDelayed(visit.connection.status !== "online", 3_000);
  const seats = room?.seats.filter((seat) => race || !seat.left) ?? [];
  const caption = turnedAway?.message ?? (down ? "Reconnecting…" : room && captionOf(room));
  return (
    <main class="overlay">
      <h1 class="visually-hidden">Rainbow Race scoreboard</h1>
      {WITH_BOARDS && race && <Boards race={race} seats={seats} />}
      <div class="scoreboard" data-crowded={seats.length > 4}>
        {caption && (
          <p class="scoreboard-caption" role="status" data-won={Boolean(room?.winner)}>
            {caption}
          </p>
        )}
        {room && (
          <div class="scoreboard-row">
            <div class="scoreboard-cell scoreboard-time">
              <Logo />
              {race && !race.over ? <Time visit={visit} race={race} /> : race ? "Final" : "Up next"}
            </div>
            <ul aria-label="Racers">
              {seats.map((seat) => (
                <Plate key={seat.player} seat={seat} room={room} race={race} />
              ))}
            </ul>
          </div>
        )}
      </div>
    </main>
  );
}

function Time({ visit, race: { room } }: RaceProps) {
  const { clock } = visit.connection;
  const seconds = useSecondsTo((room.starts_at ?? 0) + room.delay, clock);
  if (room.phase === "racing") return <RaceClock room={room} clock={clock} />;
  return (
    <p class="clock">
      <b>{seconds || "Go"}</b>
    </p>
  );
}

function Plate({ seat, room, race }: { seat: Seat; room: Room; race: Race | null }) {
  const dealt = room.phase === "racing" || room.phase === "over";
  const leading = seat.player === race?.leader;
  const score = race?.over ? seat.best : seat.score;
  const waiting = seat.ready || race ? "Ready" : "Not ready";
  return (
    <li class={`scoreboard-cell ${hueOf(seat, room)}`} data-leading={leading}>
      <span class="scoreboard-cell-name">
        {leading && <Icon name="crown" />}
        <SeatName seat={seat} />
        {room.kind === "match" && <Rating seat={seat} room={room} />}
      </span>
      <span class="scoreboard-cell-detail">
        <SeriesWins seat={seat} room={room} />
        {dealt ? (standing(seat) ?? `Reserve ${seat.reserve}`) : waiting}
      </span>
      {dealt && (
        <b class="scoreboard-cell-score">
          {score}
          <small>/52</small>
        </b>
      )}
      <i class="scoreboard-cell-track" style={{ "--home": dealt ? score / 52 : 0 }} />
    </li>
  );
}

function captionOf(room: Room): string {
  const winner = room.seats.find((seat) => seat.player === room.winner);
  if (room.phase !== "over") {
    return winner ? `${called(winner)} wins` : termsOfRoom(room);
  }
  const { headline, reason } = verdict(room, "");
  return `${headline} · ${reason}`;
}
