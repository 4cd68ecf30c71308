import { t } from "../text/index.ts";
import { useSession } from "../ui/index.ts";
import { type PlayerProfile, playerPath, type RatedPlayer, usePolled } from "./api.ts";
import { CommunityPage, EmptyState, Loading, Rank } from "./community.tsx";

const REFRESH_MS = 60_000;
const MOST_LISTED = 50;

interface Leaders {
  players: RatedPlayer[];
  established: number;
  opponents: number;
}

export function Leaderboard() {
  const me = useSession().connection.me.player;
  const asked = usePolled<Leaders>("leaderboard", REFRESH_MS);
  return (
    <CommunityPage tab="leaderboard">
      <div class="community-split">
        <header class="community-lead">
          <h1>{t.pages.leaderboard}</h1>
          <p>{t.pages.aboutLeaderboard}</p>
          {asked.answer && (
            <p>
              {t.pages.listingRule({
                races: asked.answer.established,
                opponents: asked.answer.opponents,
              })}
            </p>
          )}
          {asked.answer && <OwnStanding me={me} leaders={asked.answer} />}
        </header>
        <section class="panel" aria-label={t.pages.topPlayers}>
          {asked.answer ? (
            <Table me={me} leaders={asked.answer} />
          ) : (
            <Loading words={t.pages.loadLeaderboard} {...asked} />
          )}
        </section>
      </div>
    </CommunityPage>
  );
}

function Table({ me, leaders: { players } }: { me: string; leaders: Leaders }) {
  if (players.length === 0) return <EmptyState {...t.pages.noLeaders} findRace />;
  return (
    <ol class="ranks">
      {players.map(({ player, name, rating, rated_races }, index) => (
        <Rank key={player} place={index + 1} player={player} name={name} own={player === me}>
          <span class="rank-detail">{t.pages.races({ count: rated_races })}</span>
          <b>{rating}</b>
        </Rank>
      ))}
    </ol>
  );
}

/** For someone who is not listed: how far they have to go. */
function OwnStanding({ me, leaders: { players, established } }: { me: string; leaders: Leaders }) {
  const listed = players.some(({ player }) => player === me);
  const { answer } = usePolled<PlayerProfile>(me && !listed ? playerPath(me) : null, REFRESH_MS);
  if (!answer) return null;
  const { rating, rated_races: played } = answer;
  if (played >= established) {
    // Someone whose rating would put them in the list can only be short of opponents.
    const highEnough =
      players.length < MOST_LISTED || (rating ?? 0) > (players.at(-1)?.rating ?? 0);
    const words = highEnough ? t.pages.needOpponents : t.pages.yourRating;
    return <p class="community-note">{words({ rating: rating ?? 0 })}</p>;
  }
  return (
    <div class="community-note">
      <span class="pips" aria-hidden="true">
        {Array.from({ length: established }, (_, index) => (
          <i key={index} data-lit={index < played} />
        ))}
      </span>
      {rating !== null && `${t.pages.ratedSoFar({ rating })} `}
      {t.pages.toBeListed({ races: established - played, begun: played > 0 })}
    </div>
  );
}
