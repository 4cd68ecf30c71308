import type { Visit } from "../session/session.ts";
import { counted } from "../text/format.ts";
import { Link } from "../ui/link.tsx";
import { type PlayerProfile, playerPath, type RatedPlayer, usePolled } from "./api.ts";
import { EmptyState, Frame, Loading, Rank } from "./community.tsx";

const REFRESH_MS = 60_000;

interface Leaders {
  players: RatedPlayer[];
  established: number;
}

export function Leaderboard({ visit }: { visit: Visit }) {
  const asked = usePolled<Leaders>("leaderboard", REFRESH_MS);
  return (
    <Frame visit={visit} tab="leaderboard">
      <div class="community-split">
        <header class="community-lead">
          <h1>Leaderboard</h1>
          <p>The highest ratings here, won in quick matches.</p>
          {asked.answer && <OwnStanding me={visit.me.player} leaders={asked.answer} />}
        </header>
        <section class="panel" aria-label="Top players">
          {asked.answer ? (
            <Table me={visit.me.player} leaders={asked.answer} />
          ) : (
            <Loading what="leaderboard" asked={asked} />
          )}
        </section>
      </div>
    </Frame>
  );
}

function Table({ me, leaders: { players, established } }: { me: string; leaders: Leaders }) {
  if (players.length === 0) {
    const text = `Be the first to play ${established} quick matches against people, and it's yours.`;
    return (
      <EmptyState title="The top spot is open" text={text}>
        <Link to="" look="button primary">
          Find a race
        </Link>
      </EmptyState>
    );
  }
  return (
    <ol class="ranks">
      {players.map(({ player, name, rating, rated_races }, index) => (
        <Rank key={player} place={index + 1} player={player} name={name} own={player === me}>
          <span class="rank-detail">{counted(rated_races, "race")}</span>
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
  if (played >= established) return <p class="community-note">Your rating is {rating}.</p>;
  return (
    <div class="community-note">
      <span class="pips" aria-hidden="true">
        {Array.from({ length: established }, (_, index) => (
          <i key={index} data-lit={index < played} />
        ))}
      </span>
      {rating !== null && `You're rated ${rating}. `}
      Play {counted(established - played, played ? "more rated race" : "rated race")} to be listed.
    </div>
  );
}
