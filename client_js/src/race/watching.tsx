import { useRef, useState } from "preact/hooks";
import type { Room } from "../protocol/index.ts";
import type { Race } from "../session/race.ts";
import { called, counted, ordinal, verdict } from "../text/format.ts";
import { useSecondsTo, useSize } from "../ui/hooks.ts";
import { Icon } from "../ui/icon.tsx";
import { Boards } from "./boards.tsx";
import { HowToPlay } from "./how-to-play.tsx";
import { RaceLayout, type RaceProps } from "./layout.tsx";
import { RaceChart } from "./race-chart.tsx";

type Focus = "all" | "leader" | { player: string };

/** In less height than this, the cards need all of it. */
const CHART_NEEDS_PX = 640;

/** The race from the stands: for spectators, and for racers who are done. */
export function Watching({ visit, race, onResult }: RaceProps & { onResult?: () => void }) {
  const [focus, setFocus] = useState<Focus>("all");
  const [chartAsked, setChartAsked] = useState<boolean | null>(null);
  const [reading, setReading] = useState(false);
  const stands = useRef<HTMLDivElement>(null);
  const roomy = useSize(stands).height > CHART_NEEDS_PX;
  const { room } = race;
  const charted = chartAsked ?? (roomy || room.settings.boards === "hidden");
  const racers = room.seats.filter((seat) => race.over || seat !== race.seat);
  const wanted = typeof focus === "object" ? focus.player : frontRunner(race);
  const enlarged = racers.filter((seat) => seat.player === wanted);
  const shown = focus === "all" || enlarged.length === 0 ? racers : enlarged;
  const headline = headlineOf(race, visit.me.player);
  return (
    <RaceLayout visit={visit} race={race} title="Watching the race">
      <div ref={stands} class="spectate">
        <div class="spectate-news" data-empty={!headline}>
          <p role="status">{headline}</p>
          {onResult && (
            <button type="button" class="button primary" onClick={onResult}>
              Back to the result
            </button>
          )}
          {!race.over && visit.seat && (
            <button
              type="button"
              class="button primary"
              disabled={visit.seat.ready}
              onClick={() => visit.rematch()}
            >
              {visit.seat.ready ? "Rematch asked" : "Rematch"}
            </button>
          )}
        </div>
        <Boards
          race={race}
          seats={shown}
          onEnlarge={shown.length > 1 ? (player) => setFocus({ player }) : undefined}
        />
        {room.delay > 0 && !race.over && <Veil visit={visit} race={race} />}
        {room.kind === "daily" && !race.seat && (
          <p class="board-notice">Today's cards are a secret</p>
        )}
        {charted && <RaceChart visit={visit} race={race} />}
        <div class="spectate-bar">
          <div class="switch">
            {racers.length > 1 && (
              <>
                <button
                  type="button"
                  aria-pressed={focus === "all"}
                  onClick={() => setFocus("all")}
                >
                  <Icon name="grid" />{" "}
                  <span>
                    All <span class="spectate-word">boards</span>
                  </span>
                </button>
                <button
                  type="button"
                  aria-pressed={focus === "leader"}
                  onClick={() => setFocus("leader")}
                >
                  <Icon name="crown" /> Follow leader
                </button>
              </>
            )}
            <button type="button" aria-pressed={charted} onClick={() => setChartAsked(!charted)}>
              <Icon name="chart" /> <span class="spectate-word">Chart</span>
            </button>
            <button type="button" onClick={() => setReading(true)}>
              <Icon name="help" /> <span class="spectate-word">Rules</span>
            </button>
          </div>
          <p class="spectate-feed">{feedOf(room, visit.connection.incognito)}</p>
          {room.spectators > 0 && (
            <p class="watching">
              <Icon name="eye" /> {room.spectators} <span class="spectate-word">watching</span>
            </p>
          )}
        </div>
      </div>
      {reading && <HowToPlay variant={room.settings.variant} onClose={() => setReading(false)} />}
    </RaceLayout>
  );
}

/** A delayed race begins with empty boards, which would otherwise look like a fault. */
function Veil({ visit, race }: RaceProps) {
  const { starts_at, delay } = race.room;
  const seconds = useSecondsTo((starts_at ?? 0) + delay, visit.connection.clock);
  return seconds > 0 ? (
    <p class="board-notice">The cards appear in {counted(seconds, "second")}</p>
  ) : null;
}

/** The leader, or once their board is still, the best of those who play on. */
function frontRunner({ room, leader }: Race): string | undefined {
  const playing = room.seats.filter((seat) => seat.status === "racing");
  const field = playing.length > 0 ? playing : [...room.seats];
  const front = field.find((seat) => seat.player === leader);
  return (front ?? field.sort((a, b) => b.best - a.best)[0])?.player;
}

function headlineOf({ room, seat, over }: Race, me: string): string {
  if (over || room.winner === me) return verdict(room, me).headline;
  if (seat?.status === "finished") return `You finished ${ordinal(seat.place ?? 2)}`;
  const winner = room.seats.find(({ player }) => player === room.winner);
  if (winner) return `${called(winner)} wins`;
  return seat ? `You stopped on ${seat.best}` : "";
}

function feedOf({ phase, kind, settings, delay }: Room, caster: boolean): string {
  if (kind === "daily") return "At the daily deal, only its player sees the cards.";
  if (phase === "over") return "";
  if (caster) return "Caster's view: every board is live.";
  if (settings.boards === "hidden") return "The host has hidden the cards until the race is over.";
  if (settings.boards === "live") return "";
  return `Boards are shown ${Math.round(delay / 1000) || 30} seconds late, to keep the race fair.`;
}
