import type { Seat } from "../protocol/index.ts";
import { placeOf, type Race, type Reactions, racerName, seatStatus } from "../session/index.ts";
import { listOf, ordinal, t } from "../text/index.ts";
import { hueOf, Icon, inSpan, SeatName, unseen, withNames } from "../ui/index.ts";
import { Rating, SeriesWins } from "./badges.tsx";
import { Chance } from "./chances.tsx";
import { ReactionBubble } from "./reactions.tsx";

/** How everyone is doing, in a fixed order, so that the eye always finds a racer in one place. */
export function ScoreStrip({ race, reactions }: { race: Race; reactions: Reactions }) {
  const { room, seat: own, play } = race;
  const others = room.seats.filter((seat) => seat !== own);
  // One's own figures follow the table, which does not wait for the server.
  const predicted = own?.status === "racing" && play?.board;
  const mine = predicted && {
    score: play.score,
    reserve: predicted.reserve,
    heights: [...predicted.foundations].sort((a, b) => b - a),
  };
  return (
    <>
      <ul
        class="strip"
        aria-label={t.race.racers}
        data-many={room.seats.length > 2}
        data-dealt={room.phase !== "countdown"}
      >
        {own && <RacerScore race={race} seat={own} reactions={reactions} figures={mine || own} />}
        {others.map((seat) => (
          <RacerScore
            key={seat.player}
            race={race}
            seat={seat}
            reactions={reactions}
            figures={seat}
          />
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

type Figures = Pick<Seat, "score" | "reserve" | "heights">;
type Props = { race: Race; seat: Seat; figures: Figures };

/** A word that a narrow lane leaves to the screen reader. */
const spelt = inSpan("racer-score-spelt");

function RacerScore({ race, seat, figures, reactions }: Props & { reactions: Reactions }) {
  const { room } = race;
  const dealt = room.phase !== "countdown";
  const leading = seat.player === race.leader;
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
      <b class="racer-score-score">{dealt && t.race.score({ score: figures.score, unseen })}</b>
      <ReactionBubble reaction={reactions.of(seat.player)} />
      <Detail race={race} seat={seat} figures={figures} />
      <Foundations {...figures} spoken={dealt} />
    </li>
  );
}

/** One line. Where there are chances they stand in for the places, which could name another leader. */
function Detail({ race, seat, figures: { score, reserve } }: Props) {
  const { room, cardLeader, forecast } = race;
  // In a part of something larger, a place in this room alone would mislead.
  const ranked =
    !room.part_of && room.seats.length > 1 && room.seats.some((other) => other.best > 1);
  const status = seatStatus(seat) ?? (room.phase === "countdown" ? t.race.ready : null);
  const fallen = seat.best > score;
  const restarted = !status && seat !== race.seat && seat.restarts > 0;
  return (
    <span class="racer-score-detail" data-full={fallen || restarted}>
      <SeriesWins seat={seat} room={room} />
      <Chance race={race} seat={seat} />
      {ranked && !forecast.chances && (
        <span class="racer-score-place">{ordinal(placeOf(seat, room.seats, cardLeader))} </span>
      )}
      {fallen && <span class="racer-score-best">{t.race.best({ cards: seat.best })} </span>}
      {status ?? (
        <span class="racer-score-reserve">
          {t.race.reserve({ cards: reserve ?? 0, optional: spelt })}
        </span>
      )}
      {restarted && (
        <span class="racer-score-restarts">
          {" "}
          <Icon name="first" />
          {t.race.restarts({ times: seat.restarts, optional: spelt })}
        </span>
      )}
    </span>
  );
}

/** A bar for each foundation, tallest first. A server that sends no heights gets one for all. */
function Foundations({ score, heights = [score], spoken }: Figures & { spoken: boolean }) {
  const words = t.race.heights({ heights: listOf(heights.map(String)) });
  return (
    <>
      <span class="racer-score-track" aria-hidden="true" title={words}>
        {heights.map((cards, index) => (
          <i key={index} style={{ "--filled": (cards * heights.length) / 52 }} />
        ))}
      </span>
      {spoken && <span class="visually-hidden">{words}</span>}
    </>
  );
}

/** What is true of the race now. A screen reader speaks each line as it first appears. */
function news({ room, cardLeader, forecast, timeline, seat: own }: Race): string[] {
  const leader = forecast.chances ? timeline.lastFavourite : cardLeader;
  return room.seats.flatMap((seat) => {
    const name = seat === own ? null : racerName(seat);
    const place = room.part_of ? null : (seat.place ?? 1);
    if (seat.status === "finished")
      return (place ? t.race.placedNews : t.race.finishedNews)({
        you: name === null,
        name: name ?? "",
        place: place ?? 0,
      });
    if (seat.status === "stopped")
      return t.race.stoppedNews({ you: name === null, name: name ?? "" });
    const stuck = Boolean(forecast.outlooks[seat.player]?.stuck);
    const lines = [
      seat.player === leader &&
        !room.part_of &&
        t.race.leadNews({ you: name === null, name: name ?? "" }),
      !seat.connected && t.race.offlineNews({ you: name === null, name: name ?? "" }),
      name !== null &&
        seat.best >= 10 &&
        t.race.scoreNews({ name, cards: seat.best - (seat.best % 10) }),
      name !== null && stuck && t.race.stuckNews({ name }),
      name !== null &&
        seat.restarts > 0 &&
        t.race.restartNews({ name, attempt: seat.restarts + 1 }),
    ];
    return lines.filter((line) => line !== false);
  });
}
