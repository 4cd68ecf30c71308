import { raceTime, scoreText, section, signed, t, timeAgo, waitTime } from "../text/index.ts";
import {
  Link,
  Slot,
  unseen,
  useClock,
  useModes,
  useReportable,
  useSession,
  useTicking,
} from "../ui/index.ts";
import { type BestTime, type PastRace, type PlayerProfile, playerPath, usePolled } from "./api.ts";
import { CommunityPage, EmptyState, Loading, PlayerAvatar } from "./community.tsx";
import { Identity } from "./identity.tsx";
import { RatingChart } from "./rating-chart.tsx";
import { SwitchPlayer } from "./switch-player.tsx";
import "./profile.css";

const say = section("pages/profile");
const REFRESH_MS = 60_000;

/** A player's page. With no `player`, one's own. */
export function Profile({ player }: { player?: string | undefined }) {
  const { connection, knownSeeds } = useSession();
  const { me } = connection;
  const shown = player || me.player;
  const own = shown === me.player;
  const path = playerPath(shown, own ? knownSeeds.latest : undefined);
  const asked = usePolled<PlayerProfile>(shown ? path : null, REFRESH_MS);
  const profile = asked.answer;
  return (
    <CommunityPage tab={own ? "me" : null}>
      {profile ? (
        <div class="profile">
          <PlayerRecord profile={own ? { ...profile, name: me.name } : profile} own={own} />
        </div>
      ) : (
        <div class="panel">
          <h1 class="visually-hidden">{t.profile.title}</h1>
          {asked.fault === "missing" && !own ? (
            <EmptyState {...say.missing} />
          ) : (
            <Loading words={say.load} {...asked} />
          )}
        </div>
      )}
      <SwitchPlayer />
    </CommunityPage>
  );
}

function PlayerRecord({ profile, own }: { profile: PlayerProfile; own: boolean }) {
  const clock = useClock();
  const now = useTicking(() => Math.floor(clock.now() / 1000)) * 1000;
  return (
    <>
      <Summary {...profile} />
      <div class="profile-column">
        <BestTimes times={profile.best_times} now={now} />
        <Slot at="profile" props={{ beaten: profile.bots_beaten ?? [], own }} />
      </div>
      <div class="profile-column profile-history">
        <RatingChart ratings={profile.ratings ?? []} />
        <Recent races={profile.recent} now={now} own={own} />
      </div>
      {own && <Identity />}
    </>
  );
}

/** When a review opens, if it has not yet. */
function sealOf({ revealed_at }: BestTime | PastRace, now: number): string | null {
  const wait = (revealed_at ?? 0) - now;
  return wait > 0 ? say.reviewOpens({ wait: waitTime(Math.ceil(wait / 1000)) }) : null;
}

function Summary({ player, name, rating, rated_races, races, wins, practice }: PlayerProfile) {
  useReportable([{ player, name }]);
  const figures = [
    [say.figures.rating, rating ?? "–"],
    [say.figures.wins, wins],
    [say.figures.races, races - (practice?.games ?? 0)],
    [
      say.figures.practice,
      practice?.games ? say.wonOf({ wins: practice.wins, games: practice.games }) : "–",
    ],
  ];
  return (
    <header class="profile-summary">
      <div class="profile-who">
        <PlayerAvatar player={player} name={name} />
        <div>
          <h1>
            <bdi translate={false}>{name}</bdi>
          </h1>
          <p class="aside">
            {rating === null ? say.unrated : say.ratedRaces({ count: rated_races })}
          </p>
        </div>
      </div>
      <dl class="figures panel">
        {figures.map(([term, figure]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
    </header>
  );
}

function BestTimes({ times, now }: { times: BestTime[]; now: number }) {
  if (times.length === 0) return null;
  return (
    <section class="panel stack" aria-label={say.bestTimes}>
      <h2>{say.bestTimes}</h2>
      <ul class="past">
        {times.map((time) => {
          const closed = time.expired ? say.reviewExpired : sealOf(time, now);
          return (
            <PastLine
              key={time.race}
              review={closed ? null : time.race}
              title={t.games[time.variant]}
              detail={[t.deals[time.difficulty], closed].filter(Boolean).join(" · ")}
              figure={raceTime(time.time_ms)}
            />
          );
        })}
      </ul>
    </section>
  );
}

function Recent({ races, now, own }: { races: PastRace[]; now: number; own: boolean }) {
  const modes = useModes();
  return (
    <section class="panel stack" aria-label={say.recent}>
      <h2>{say.recent}</h2>
      {races.length === 0 ? (
        <EmptyState {...say.empty} findRace={own} />
      ) : (
        <ul class="past">
          {races.map((past) => {
            const secret = sealOf(past, now);
            const when = secret ?? timeAgo(now - past.at);
            const { name, sealedRun } = modes.of(past);
            const waiting = secret && past.racers === 1 ? sealedRun : undefined;
            const occasion = name ?? (past.racers === 1 ? say.practice : say.race);
            return (
              <PastLine
                key={past.race}
                review={secret ? null : past.race}
                title={waiting ?? howItWent(past)}
                won={past.won}
                change={past.rating_change}
                detail={`${occasion} · ${when}`}
                figure={scoreText(past)}
              />
            );
          })}
        </ul>
      )}
      {races.some((past) => past.won && past.rating_change === 0) && (
        <p class="aside">{say.whyNoGain}</p>
      )}
    </section>
  );
}

export function howItWent({ outcome, racers, won, place, time_ms }: PastRace): string {
  const { outcomes } = say;
  if (outcome === "called_off") return t.result.calledOff;
  if (racers === 1) return time_ms === null ? outcomes.unfinished : outcomes.solved;
  if (won) return outcomes.won;
  if (outcome === "draw" && place === 1) return outcomes.drawn;
  return racers > 2 && place ? say.placed({ place, racers }) : outcomes.lost;
}

interface PastLineProps {
  review: string | null;
  title: string;
  detail: string;
  figure: string;
  won?: boolean;
  change?: number | null;
}

function PastLine({ review, title, detail, figure, won, change }: PastLineProps) {
  const line = (
    <>
      <span class="past-title" data-won={won}>
        {title}{" "}
        {typeof change === "number" && (
          <span class="tag">{say.ratingChange({ change: signed(change), unseen })}</span>
        )}
      </span>{" "}
      <span class="aside">{detail}</span> <b>{figure}</b>
    </>
  );
  return <li>{review ? <Link to={`review/${review}`}>{line}</Link> : <div>{line}</div>}</li>;
}
