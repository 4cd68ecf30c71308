import { useEffect, useMemo } from "preact/hooks";
import { Boards } from "../race/boards.tsx";
import { RaceClock } from "../race/clock.tsx";
import { ScoreStrip } from "../race/score-strip.tsx";
import { AutoReplay } from "../review/index.ts";
import type { Race } from "../session/race.ts";
import type { Visit } from "../session/session.ts";
import { called, counted, termsOfRoom, verdict } from "../text/format.ts";
import { useChanges, useDelayed, useSecondsTo } from "../ui/hooks.ts";
import { Icon } from "../ui/icon.tsx";
import { Link } from "../ui/link.tsx";
import { EmptyState, Frame, Loading } from "./community.tsx";
import { TvFeed } from "./tv-feed.ts";
import "./tv.css";

export function Tv({ visit }: { visit: Visit }) {
  const channel = useMemo(() => new TvFeed(), []);
  useChanges(channel.changes);
  useEffect(() => {
    channel.look();
    return () => channel.switchOff();
  }, [channel]);
  const { race, replay, idle } = channel;
  if (race) return <Live key={race.id} channel={channel} race={race} />;
  if (replay) {
    return (
      <div class="race-layout tv">
        <header class="race-layout-top">
          <WayOut />
          <p class="tv-between">The next live race will cut in.</p>
        </header>
        <main class="race-layout-felt" tabIndex={-1}>
          <h1 class="visually-hidden">Rainbow Race TV</h1>
          <AutoReplay key={channel.showings} record={replay} onEnd={() => channel.endReplay()} />
        </main>
      </div>
    );
  }
  const fault = idle === "unreachable" ? idle : null;
  return (
    <Frame visit={visit} tab="tv">
      <h1 class="visually-hidden">Rainbow Race TV</h1>
      <div class="panel tv-dark">
        {idle === "empty" ? (
          <EmptyState
            title="Nothing's on just yet"
            text="Leave this open, and the next public race will appear by itself. It could be yours."
          >
            <Link to="" look="button primary">
              Find a race
            </Link>
          </EmptyState>
        ) : (
          <Loading what="programme" asked={{ fault, retry: () => channel.look() }} />
        )}
      </div>
    </Frame>
  );
}

function WayOut() {
  return (
    <Link to="" look="button quiet square">
      <Icon name="back" />
      <span class="visually-hidden">Leave TV</span>
    </Link>
  );
}

function Live({ channel, race }: { channel: TvFeed; race: Race }) {
  const { room } = race;
  const { clock, status } = channel.connection;
  const toCards = useSecondsTo((room.starts_at ?? 0) + room.delay, clock);
  const down = useDelayed(status !== "online" && !race.over, 3_000);
  const winner = room.seats.find(({ player }) => player === room.winner);
  const result = race.over ? verdict(room, "") : null;
  const headline = result?.headline ?? (winner && `${called(winner)} wins`);
  const late = room.delay > 0 ? `Shown ${Math.round(room.delay / 1000)} seconds late · ` : "";
  const caption = result?.reason ?? late + termsOfRoom(room);
  return (
    <div class="race-layout tv">
      <header class="race-layout-top">
        <WayOut />
        <ScoreStrip race={race} reactions={channel.reactions} />
        {!race.over && <RaceClock room={room} clock={clock} />}
      </header>
      <main class="race-layout-felt" tabIndex={-1}>
        <h1 class="visually-hidden">Rainbow Race TV</h1>
        <div class="spectate">
          <div class="spectate-news" data-empty={!headline}>
            <p role="status">{headline}</p>
          </div>
          <Boards race={race} seats={room.seats} />
          {toCards > 0 && !race.over && (
            <p class="board-notice">The cards appear in {counted(toCards, "second")}</p>
          )}
          <div class="tv-bar">
            <b data-live={!race.over}>{race.over ? "Final" : "Live"}</b>
            <p>{down ? "Reconnecting…" : caption}</p>
            {room.spectators > 1 && <p>{room.spectators} watching</p>}
          </div>
        </div>
      </main>
    </div>
  );
}
