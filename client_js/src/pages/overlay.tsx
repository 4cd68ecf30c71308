import { useEffect, useLayoutEffect } from "preact/hooks";
import { EMBEDDED } from "../platform/address.ts";
import type { Room, Seat } from "../protocol/index.ts";
import {
  Boards,
  Chance,
  describeEnd,
  RaceClock,
  Rating,
  SeriesWins,
  StoryBadges,
  Summary,
  Ticker,
} from "../race/index.ts";
import { describeTerms, type Race, standingOf, winnerSoFar } from "../session/index.ts";
import { refusalText, t } from "../text/index.ts";
import {
  hueOf,
  Icon,
  Logo,
  type Mode,
  type RaceProps,
  SeatName,
  useDelayed,
  useModes,
  useSession,
  useTicking,
  withNames,
} from "../ui/index.ts";
import "./overlay.css";

const WITH_BOARDS = EMBEDDED || new URLSearchParams(location.search).has("boards");

/** A scoreboard on nothing, to lay over a stream. It takes no input and never shows the code. */
export function Overlay() {
  const session = useSession();
  const { requests } = session;
  const own = useModes().all.map((mode) => mode.overlay?.(session));
  useLayoutEffect(() => document.documentElement.classList.add("see-through"), []);
  useEffect(() => requests.send({ type: "rename", name: t.host.overlayName }), []);
  return (
    <main class="overlay">
      <h1 class="visually-hidden">{t.pages.scoreboard}</h1>
      {own.find(Boolean) ?? <Scoreboard />}
    </main>
  );
}

/** The page's room. A `caption` takes the place of all that would say who is winning it. */
export function Scoreboard(props: { caption?: string }) {
  const { connection, membership, races } = useSession();
  const modes = useModes();
  const race = races.shown;
  const room = race?.room ?? membership.room;
  const down = useDelayed(connection.status !== "online", 3_000);
  const seats = room?.seats.filter((seat) => race || !seat.left) ?? [];
  const news = down
    ? t.session.reconnecting
    : (props.caption ?? (room && captionOf(room, modes.of(room))));
  const caption = membership.refusal ? refusalText(membership.refusal) : news;
  const boards = WITH_BOARDS && race && !(EMBEDDED && race.room.settings.boards === "hidden");
  const open = race?.room.phase === "racing" && !race.decided && !down;
  return (
    <>
      {boards && <Boards race={race} seats={seats} />}
      <div class="scoreboard" data-crowded={seats.length > 4}>
        <div class="scoreboard-notes">
          {caption && (
            <p
              class="scoreboard-caption"
              role="status"
              data-won={Boolean(room?.winner && !props.caption)}
            >
              {withNames(caption)}
            </p>
          )}
          {open && <Ticker race={race} most={1} />}
        </div>
        {open && !props.caption && <Summary race={race} />}
        {room && (
          <div class="scoreboard-row">
            <div class="scoreboard-cell scoreboard-time">
              <Logo />
              {race && !race.over ? <Time race={race} /> : race ? t.race.final : t.pages.upNext}
            </div>
            <ul aria-label={t.race.racers}>
              {seats.map((seat) => (
                <RacerCell key={seat.player} seat={seat} room={room} race={race} />
              ))}
            </ul>
          </div>
        )}
      </div>
    </>
  );
}

function Time({ race }: RaceProps) {
  const { clock } = useSession().connection;
  const seconds = useTicking(() => race.secondsToStart);
  if (race.room.phase === "racing") return <RaceClock room={race.room} clock={clock} />;
  return (
    <p class="clock">
      <b>{seconds || t.race.go}</b>
    </p>
  );
}

function RacerCell({ seat, room, race }: { seat: Seat; room: Room; race: Race | null }) {
  const dealt = room.phase === "racing" || room.phase === "over";
  const leading = seat.player === race?.leader;
  const score = race?.over ? seat.best : seat.score;
  const waiting = seat.ready || race ? t.race.ready : t.race.notReady;
  const reserve = (
    <span class="scoreboard-cell-reserve">{t.pages.reserve({ cards: seat.reserve ?? 0 })}</span>
  );
  return (
    <li class={`scoreboard-cell ${hueOf(seat, room)}`} data-leading={leading}>
      <span class="scoreboard-cell-name">
        {leading && <Icon name="crown" />}
        <SeatName seat={seat} />
        <Rating seat={seat} room={room} brief />
      </span>
      <span class="scoreboard-cell-detail">
        <SeriesWins seat={seat} room={room} />
        {race && <Chance race={race} seat={seat} />}
        {dealt ? (standingOf(seat, score) ?? reserve) : waiting}
        {race && seat.status === "racing" && !WITH_BOARDS && (
          <StoryBadges race={race} seat={seat} />
        )}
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

function captionOf(room: Room, mode: Mode): string {
  const terms = describeTerms(room.settings, room.custom, mode);
  const late = EMBEDDED && room.phase === "racing" && Math.round(room.delay / 1000);
  const about = late ? t.pages.shownLate({ seconds: late, terms }) : terms;
  if (room.phase !== "over") return winnerSoFar(room) ?? about;
  const { headline, reason } = describeEnd(room);
  return `${headline} · ${reason}`;
}
