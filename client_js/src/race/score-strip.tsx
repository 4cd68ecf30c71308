import type { Seat } from "../protocol/index.ts";
import { placeOf, type Race, type Reactions, racerName, standingOf } from "../session/index.ts";
import { ordinal, t } from "../text/index.ts";
import { hueOf, Icon, inSpan, SeatName, withNames } from "../ui/index.ts";
import { Rating, SeriesWins } from "./badges.tsx";
import { ReactionBubble } from "./reactions.tsx";

/** How everyone is doing, in a fixed order, so that the eye always finds a racer in one place. */
export function ScoreStrip({ race, reactions }: { race: Race; reactions: Reactions }) {
  const { room, seat: own, play } = race;
  const others = room.seats.filter((seat) => seat !== own);
  // One's own figures follow the table, which does not wait for the server.
  const predicted = own?.status === "racing" && play?.board;
  const mine = predicted ? { score: play.score, reserve: predicted.reserve } : {};
  return (
    <>
      <ul
        class="strip"
        aria-label={t.race.racers}
        data-crowded={room.seats.length > 2}
        data-dealt={room.phase !== "countdown"}
      >
        {own && <RacerScore race={race} seat={own} reactions={reactions} {...mine} />}
        {others.map((seat) => (
          <RacerScore key={seat.player} race={race} seat={seat} reactions={reactions} />
        ))}
      </ul>
      <div class="visually-hidden" role="log" aria-label={t.race.news}>
        {news(race).map((line) => (
          <p key={line}>{withNames(line)}</p>
        ))}
      </div>
    </>
  );
}

type Props = { race: Race; seat: Seat; reactions: Reactions } & {
  score?: number;
  reserve?: number | null;
};

function RacerScore({ race, seat, reactions, score = seat.score, reserve = seat.reserve }: Props) {
  const { room, leader } = race;
  const dealt = room.phase !== "countdown";
  const leading = seat.player === leader;
  const ranked = room.seats.length > 1 && room.seats.some((other) => other.best > 1);
  const state = standingOf(seat, score);
  return (
    <li
      class={`racer-score ${hueOf(seat, room)}`}
      data-leading={leading}
      data-away={!seat.connected}
    >
      <span class="racer-score-name">
        {leading && <Icon name="crown" />}
        {seat === race.seat ? <span class="name">{t.you}</span> : <SeatName seat={seat} />}
        <Rating seat={seat} room={room} brief />
      </span>
      <b class="racer-score-score">
        {dealt && score}
        <span class="visually-hidden">{dealt && t.race.afterScore}</span>
      </b>
      <ReactionBubble reaction={reactions.of(seat.player)} />
      <span class="racer-score-detail">
        <SeriesWins seat={seat} room={room} />
        {ranked && (
          <span class="racer-score-place">{ordinal(placeOf(seat, room.seats, leader))} </span>
        )}
        {state ?? (dealt ? t.race.reserve(reserve, inSpan("racer-score-spelt")) : t.race.ready)}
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
    const name = seat === own ? null : racerName(seat);
    if (seat.status === "finished") return t.race.finishedNews(name, seat.place ?? 1);
    if (seat.status === "stopped") return t.race.stoppedNews(name);
    const lines = [
      seat.player === leader && t.race.leadNews(name),
      !seat.connected && t.race.offlineNews(name),
      name !== null && seat.best >= 10 && t.race.scoreNews(name, seat.best - (seat.best % 10)),
    ];
    return lines.filter((line) => line !== false);
  });
}
