import { useRef, useState } from "preact/hooks";
import type { Room } from "../protocol/index.ts";
import { describeResult, type Race } from "../session/index.ts";
import { HowToPlay } from "../table/index.ts";
import { t } from "../text/index.ts";
import {
  BareButton,
  Button,
  Icon,
  inSpan,
  type RaceProps,
  ReportButton,
  useMode,
  useSession,
  useSize,
  useTicking,
  withNames,
} from "../ui/index.ts";
import { Boards } from "./boards.tsx";
import { RaceLayout } from "./layout.tsx";
import { RaceChart } from "./race-chart.tsx";
import { SkipButton, useMaySkip } from "./skip.tsx";
import { Summary } from "./summary.tsx";
import { Ticker } from "./ticker.tsx";
import "./watching.css";

type Focus = "all" | "leader" | { player: string };

/** In less height than this, the cards need all of it. */
const CHART_NEEDS_PX = 860;

/** A word that a narrow screen leaves to the screen reader. */
const optional = inSpan("spectate-word");

/** The race for spectators, and for racers who are done. */
export function Watching({ race, onResult }: RaceProps & { onResult?: () => void }) {
  const { connection, membership, requests } = useSession();
  const [focus, setFocus] = useState<Focus>("all");
  const [chartAsked, setChartAsked] = useState<boolean | null>(null);
  const [reading, setReading] = useState(false);
  const box = useRef<HTMLDivElement>(null);
  const roomy = useSize(box).height > CHART_NEEDS_PX;
  const { room } = race;
  const mode = useMode(room);
  const maySkip = useMaySkip(race);
  const racers = room.seats.filter((seat) => race.over || seat !== race.seat);
  // Two boards side by side leave some height over. One, or a second row, can use it.
  const charted =
    chartAsked ?? ((roomy && racers.length === 2) || room.settings.boards === "hidden");
  const wanted = typeof focus === "object" ? focus.player : frontRunner(race);
  const enlarged = racers.filter((seat) => seat.player === wanted);
  const shown = focus === "all" || enlarged.length === 0 ? racers : enlarged;
  // A part of something larger has no result of its own, and no second race.
  const headline = room.part_of ? "" : headlineOf(race, connection.me.player);
  const seat = room.part_of ? undefined : membership.seat;
  const enlarge = shown.length > 1 ? (player: string) => setFocus({ player }) : undefined;
  const focusOn = (it: Focus) => ({ "aria-pressed": focus === it, onClick: () => setFocus(it) });
  const toggleChart = { "aria-pressed": charted, onClick: () => setChartAsked(!charted) };
  const casting = Boolean(membership.invitation?.key);
  const read = () => setReading(true);
  const allBoards = <span>{t.race.allBoards({ optional })}</span>;
  return (
    <RaceLayout race={race} title={t.race.watchingRace}>
      <div ref={box} class="spectate">
        <div class="spectate-news" data-empty={!headline && !maySkip && !seat}>
          <p role="status">{withNames(headline)}</p>
          {onResult && <Button look="primary" label={t.race.backToResult} onClick={onResult} />}
          <div class="row">
            {maySkip && <SkipButton race={race} />}
            {!race.over && seat && (
              <Button
                look="primary"
                label={seat.ready ? t.result.rematchAsked : t.result.rematch}
                disabled={seat.ready}
                onClick={() => requests.send({ type: "rematch" })}
              />
            )}
          </div>
        </div>
        {mode.Summary ? <mode.Summary race={race} /> : !race.over && <Summary race={race} />}
        <Boards race={race} seats={shown} onEnlarge={enlarge} />
        <Ticker race={race} />
        {room.delay > 0 && <CardsDue race={race} />}
        {mode.Watching && <mode.Watching race={race} />}
        {charted && <RaceChart race={race} />}
        <div class="spectate-bar">
          <div class="switch">
            {racers.length > 1 && (
              <>
                <BareButton icon="grid" label={allBoards} {...focusOn("all")} />
                <BareButton icon="crown" label={t.race.followLeader} {...focusOn("leader")} />
              </>
            )}
            <BareButton icon="chart" label={optional(t.race.chart)} {...toggleChart} />
            <BareButton icon="help" label={optional(t.table.controls.rules)} onClick={read} />
            <ReportButton brief />
          </div>
          <p class="spectate-feed">{mode.secretDeal ?? describeFeed(room, casting)}</p>
          {room.spectators > 0 && (
            <p class="watching">
              <Icon name="eye" /> {t.race.watchersBrief({ count: room.spectators, optional })}
            </p>
          )}
        </div>
      </div>
      {reading && <HowToPlay variant={room.settings.variant} onClose={() => setReading(false)} />}
    </RaceLayout>
  );
}

/** A delayed race begins with empty boards, which would otherwise look like a fault. */
export function CardsDue({ race }: RaceProps) {
  const seconds = useTicking(() => race.secondsToStart);
  return seconds > 0 && !race.over && <p class="board-notice">{t.race.cardsAppear({ seconds })}</p>;
}

/** The leader, or once their board is still, the best of those who play on. */
function frontRunner({ room, leader, forecast, timeline }: Race): string | undefined {
  // While it is too close to call, the view stays where it was.
  const followed = leader ?? (forecast.chances && timeline.lastFavourite);
  const playing = room.seats.filter((seat) => seat.status === "racing");
  const field = playing.length > 0 ? playing : [...room.seats];
  const front = field.find((seat) => seat.player === followed);
  return (front ?? field.sort((a, b) => b.best - a.best)[0])?.player;
}

/** The result, or how a racer's own run ended. The summary tells of the race until it is over. */
function headlineOf({ room, seat, over }: Race, me: string): string {
  if (over) return describeResult(room, me).headline;
  if (room.winner === me) return "";
  if (seat?.status === "finished") return t.race.youFinished({ place: seat.place ?? 2 });
  const stopped = seat?.out_of_moves ? t.race.youAreOutOfMoves : t.race.youStopped;
  return seat ? stopped({ cards: seat.best }) : "";
}

function describeFeed({ phase, settings, delay }: Room, caster: boolean): string {
  if (phase === "over") return "";
  if (caster) return t.race.casterView;
  if (settings.boards === "hidden") return t.race.boardsHidden;
  return settings.boards === "live"
    ? ""
    : t.race.boardsLate({ seconds: Math.round(delay / 1000) || 30 });
}
