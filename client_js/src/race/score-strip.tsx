import type { Seat } from "../protocol/index.ts";
import type { Race } from "../session/race.ts";
import type { Reactions } from "../session/reactions.ts";
import { placeOf } from "../session/standings.ts";
import { called, ordinal, standing } from "../text/format.ts";
import { hueOf, SeatName } from "../ui/avatar.tsx";
import { useChanges } from "../ui/hooks.ts";
import { Icon } from "../ui/icon.tsx";
import { Rating } from "./badges.tsx";
import { ReactionBubble } from "./reactions.tsx";
import { SeriesWins } from "./series.tsx";

/** How everyone is doing, in a fixed order, so that the eye always finds a racer in one place. */
export function ScoreStrip({ race, reactions }: { race: Race; reactions?: Reactions }) {
  useChanges(race.play);
  const { room, seat: own, play } = race;
  const others = room.seats.filter((seat) => seat !== own);
  // One's own figures follow the table, which does not wait for the server.
  const predicted = own?.status === "racing" && play?.board;
  const mine = predicted ? { score: play.score, reserve: predicted.reserve } : {};
  return (
    <>
      <ul
        class="strip"
        aria-label="Racers"
        data-crowded={room.seats.length > 2}
        data-dealt={room.phase !== "countdown"}
      >
        {own && <RacerScore race={race} seat={own} reactions={reactions} {...mine} />}
        {others.map((seat) => (
          <RacerScore key={seat.player} race={race} seat={seat} reactions={reactions} />
        ))}
      </ul>
      <div class="visually-hidden" role="log" aria-label="Race news">
        {news(race).map((line) => (
          <p key={line}>{line}</p>
        ))}
      </div>
    </>
  );
}

interface LaneProps {
  race: Race;
  seat: Seat;
  reactions: Reactions | undefined;
  score?: number;
  reserve?: number | null;
}

function RacerScore({
  race,
  seat,
  reactions,
  score = seat.score,
  reserve = seat.reserve,
}: LaneProps) {
  const { room, leader } = race;
  const dealt = room.phase !== "countdown";
  const leading = seat.player === leader;
  const ranked = room.seats.length > 1 && room.seats.some((other) => other.best > 1);
  const state = standing(seat);
  return (
    <li
      class={`racer-score ${hueOf(seat, room)}`}
      data-leading={leading}
      data-away={!seat.connected}
    >
      <span class="racer-score-name">
        {leading && <Icon name="crown" />}
        {seat === race.seat ? <span class="name">You</span> : <SeatName seat={seat} />}
        {room.kind === "match" && <Rating seat={seat} room={room} />}
      </span>
      <b class="racer-score-score">
        {dealt && score}
        <span class="visually-hidden">{dealt && " of 52,"}</span>
      </b>
      <ReactionBubble reaction={reactions?.of(seat.player) ?? null} />
      <span class="racer-score-detail">
        <SeriesWins seat={seat} room={room} />
        {ranked && (
          <span class="racer-score-place">{ordinal(placeOf(seat, room.seats, leader))} </span>
        )}
        {state ??
          (dealt ? (
            <>
              R<span class="racer-score-spelt">eserve </span>
              {reserve}
            </>
          ) : (
            "Ready"
          ))}
      </span>
      <span class="racer-score-track" aria-hidden="true">
        <i class="racer-score-best" style={{ scale: `${seat.best / 52} 1` }} />
        <i style={{ scale: `${score / 52} 1` }} />
      </span>
    </li>
  );
}

/** What is true of the race now. A screen reader speaks each line as it first appears. */
function news({ room, leader, seat: own }: Race): string[] {
  return room.seats.flatMap((seat) => {
    const who = seat === own ? "You" : called(seat);
    if (seat.status === "finished") return `${who} finished ${ordinal(seat.place ?? 1)}.`;
    if (seat.status === "stopped") return `${who} stopped.`;
    const lines = [
      seat.player === leader && `${who} took the lead.`,
      !seat.connected && `${who} went offline.`,
      seat !== own && seat.best >= 10 && `${who} reached ${seat.best - (seat.best % 10)} cards.`,
    ];
    return lines.filter((line) => line !== false);
  });
}
