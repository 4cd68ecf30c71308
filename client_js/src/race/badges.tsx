import type { Room, Seat } from "../protocol/index.ts";
import { isLead, type Race, seatStatus } from "../session/index.ts";
import { raceTime, signed, t } from "../text/index.ts";
import { unseen, useMode } from "../ui/index.ts";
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
      {t.race.rated({ rating, unseen })}
      {change !== null && <b data-fell={change < 0}>{` ${signed(change)}`}</b>}
    </span>
  );
}

/** A racer's score in the series: a pip for each win that it takes, filled for those they have. */
export function SeriesWins({ seat: { wins }, room }: Props) {
  const { series } = room.settings;
  if (series < 2) return null;
  return (
    <span class="series-wins" role="img" aria-label={t.race.seriesWins({ wins, series })}>
      {Array.from({ length: series }, (_, index) => (
        <i key={index} data-won={index < wins} />
      ))}
    </span>
  );
}

type Badge = [tone: "good" | "bad" | "warning" | "plain", words: string];

/** What stands out about a racer now, most telling first, since a small board shows only one. */
function badgesOf({ boards, forecast, timeline, leader, over }: Race, seat: Seat): Badge[] {
  const say = t.commentary.badges;
  const { player, restarts } = seat;
  if (seat.time_ms !== null) return [["good", say.finished({ time: raceTime(seat.time_ms) })]];
  if (over) return [];
  if (seat.status === "stopped") return [["plain", seatStatus(seat) ?? t.race.stopped]];
  const board = boards[player]?.board;
  const tookLead = player === leader && timeline.events.find(isLead)?.player === player;
  const badges: (Badge | false | undefined)[] = [
    forecast.outlooks[player]?.stuck && ["bad", say.stuck],
    (board ?? seat).reserve === 0 && ["good", say.emptiedReserve],
    board?.redeals === 0 && ["warning", say.lastPass],
    restarts > 0 && ["plain", say.restarted({ times: restarts })],
    tookLead && ["good", say.tookLead],
  ];
  return badges.filter((badge) => Array.isArray(badge));
}

export function StoryBadges({ race, seat }: { race: Race; seat: Seat }) {
  return (
    <span class="story-badges">
      {badgesOf(race, seat).map(([tone, words]) => (
        <b key={words} data-tone={tone}>
          {words}
        </b>
      ))}
    </span>
  );
}
