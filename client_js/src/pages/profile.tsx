import type { Visit } from "../session/session.ts";
import { counted, DEALS, GAMES, raceTime } from "../text/format.ts";
import { ago, howItWent, occasion, score } from "../text/pages.ts";
import { Link } from "../ui/link.tsx";
import { type BestTime, type PastRace, type PlayerProfile, playerPath, usePolled } from "./api.ts";
import { EmptyState, Frame, Loading, PlayerAvatar } from "./community.tsx";
import { Identity } from "./identity.tsx";
import { SwitchPlayer } from "./switch-player.tsx";
import "./profile.css";

const REFRESH_MS = 60_000;
const RECORD_KEPT_MS = 30 * 24 * 3_600_000;

/** A player's page. With no `player`, one's own. */
export function Profile({ visit, player }: { visit: Visit; player?: string | null | undefined }) {
  const shown = player || visit.me.player;
  const own = shown === visit.me.player;
  const asked = usePolled<PlayerProfile>(shown ? playerPath(shown) : null, REFRESH_MS);
  const career = asked.answer;
  const now = visit.me.player ? visit.connection.clock.now() : Date.now();
  return (
    <Frame visit={visit} tab={own ? "me" : null}>
      {career ? (
        <div class="profile">
          <Summary career={own ? { ...career, name: visit.me.name } : career} />
          <BestTimes times={career.best_times} now={now} />
          <Recent races={career.recent} now={now} own={own} />
          {own && <Identity visit={visit} />}
        </div>
      ) : (
        <div class="panel">
          <h1 class="visually-hidden">Profile</h1>
          {asked.fault === "missing" && !own ? (
            <EmptyState
              title="There's no such player"
              text="They may have deleted their data, or the link may be mistyped."
            />
          ) : (
            <Loading what="profile" asked={asked} />
          )}
        </div>
      )}
      <SwitchPlayer visit={visit} />
    </Frame>
  );
}

function Summary({
  career: { player, name, rating, rated_races, races, wins },
}: {
  career: PlayerProfile;
}) {
  return (
    <header class="profile-summary">
      <div class="profile-who">
        <PlayerAvatar player={player} name={name} />
        <div>
          <h1>
            <bdi>{name}</bdi>
          </h1>
          <p class="aside">
            {rating === null
              ? "Unrated until a first quick match"
              : counted(rated_races, "rated race")}
          </p>
        </div>
      </div>
      <dl class="figures panel">
        {Object.entries({ Rating: rating ?? "–", Wins: wins, Races: races }).map(
          ([term, figure]) => (
            <div key={term}>
              <dt>{term}</dt>
              <dd>{figure}</dd>
            </div>
          ),
        )}
      </dl>
    </header>
  );
}

function BestTimes({ times, now }: { times: BestTime[]; now: number }) {
  if (times.length === 0) return null;
  return (
    <section class="panel stack profile-best" aria-label="Best times">
      <h2>Best times</h2>
      <ul class="past">
        {times.map(({ variant, difficulty, time_ms, race, at }) => (
          <Entry
            key={race}
            review={now - at < RECORD_KEPT_MS ? race : null}
            title={GAMES[variant].name}
            detail={DEALS[difficulty].name}
            figure={raceTime(time_ms)}
          />
        ))}
      </ul>
    </section>
  );
}

function Recent({ races, now, own }: { races: PastRace[]; now: number; own: boolean }) {
  return (
    <section class="panel stack profile-recent" aria-label="Recent races">
      <h2>Recent races</h2>
      {races.length === 0 ? (
        <EmptyState title="Nothing here yet" text="Races and best times appear as they are played.">
          {own && (
            <Link to="" look="button primary">
              Find a race
            </Link>
          )}
        </EmptyState>
      ) : (
        <ul class="past">
          {races.map((past) => {
            const secret = (past.revealed_at ?? 0) > now;
            const when = secret ? "review opens when the day ends" : ago(now - past.at);
            return (
              <Entry
                key={past.race}
                review={secret ? null : past.race}
                title={howItWent(past)}
                won={past.won}
                change={past.rating_change}
                detail={`${occasion(past)} · ${when}`}
                figure={score(past)}
              />
            );
          })}
        </ul>
      )}
    </section>
  );
}

interface EntryProps {
  review: string | null;
  title: string;
  detail: string;
  figure: string;
  won?: boolean;
  change?: number | null;
}

function Entry({ review, title, detail, figure, won, change }: EntryProps) {
  const line = (
    <>
      <span class="past-title" data-won={won}>
        {title}{" "}
        {typeof change === "number" && (
          <span class="tag">
            {change < 0 ? `−${-change}` : `+${change}`}
            <span class="visually-hidden"> rating</span>
          </span>
        )}
      </span>{" "}
      <span class="aside">{detail}</span> <b>{figure}</b>
    </>
  );
  return <li>{review ? <Link to={`review/${review}`}>{line}</Link> : <div>{line}</div>}</li>;
}
