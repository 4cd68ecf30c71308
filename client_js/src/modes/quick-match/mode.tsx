import { useLayoutEffect } from "preact/hooks";
import { currentPath } from "../../platform/address.ts";
import type { Room } from "../../protocol/index.ts";
import { NextRace, RematchButton, useOthers } from "../../race/index.ts";
import { t } from "../../text/index.ts";
import { say } from "../../text/modes/quick-match.ts";
import { Button, type Mode, type RaceProps, useSecondsTo, useSession } from "../../ui/index.ts";
import { MATCH, resumeSearch, Search, seek, takeSearchMessage } from "./search.ts";
import { SearchPage } from "./search-page.tsx";

/** Time enough to look over the deal in peace. */
const WARN_AT_SECONDS = 12;

export const quickMatch: Mode = {
  kind: MATCH,
  get name() {
    return say.name;
  },
  ratings: "always",
  get leaveWarning() {
    return say.leaveWarning;
  },
  ownsDeadline: awaitsFirstMoves,
  intercept: takeSearchMessage,
  entryScreen: (it) =>
    it instanceof Search
      ? [it.offline ? say.offline : say.title, <SearchPage search={it} />]
      : undefined,
  slots: {
    homeMain({ primary }) {
      const session = useSession();
      useLayoutEffect(() => resumeSearch(session), [currentPath.value]);
      const look = primary ? "primary large" : "";
      return <Button look={look} label={say.raceNow} onClick={() => seek(session)} />;
    },
    seekAgain() {
      const session = useSession();
      return (
        <Button look="primary large wide" label={say.raceAgain} onClick={() => seek(session)} />
      );
    },
  },
  Racing: FirstMoveWarning,
  Result: NextMatch,
};

/** Until both have moved, a match's deadline is that of the first move, and not the race's. */
function awaitsFirstMoves({ phase, seats, ends_at, clock_ends_at }: Room): boolean {
  const everyoneRaces = seats.every((seat) => seat.status === "racing");
  return phase === "racing" && everyoneRaces && ends_at !== clock_ends_at;
}

/** A quick match is called off if either side makes no move. */
function FirstMoveWarning({ race }: RaceProps) {
  const { clock, status } = useSession().connection;
  const seconds = useSecondsTo(race.room.ends_at ?? 0, clock);
  if (!awaitsFirstMoves(race.room) || seconds > WARN_AT_SECONDS) return null;
  // The news that the connection is down takes the same place, and matters more.
  if (status !== "online") return null;
  return (
    <div class="banners" role="status">
      <p class="banner waiting">
        {race.moved ? say.awaitingMove : say.makeAMove}
        <span aria-hidden="true">{` · ${t.units.brief.seconds({ seconds })}`}</span>
      </p>
    </div>
  );
}

/** Its players wait for a rematch on the result, where a new opponent is still a click away. */
function NextMatch({ race }: RaceProps) {
  const session = useSession();
  const { keen, deserted } = useOthers();
  const played = race.seat !== undefined;
  const pointless = deserted || (race.room.outcome === "called_off" && keen.length === 0);
  return (
    <NextRace race={race} expectsNews whenDeserted={played ? say.opponentLeft : undefined}>
      {played && (
        <Button look="primary large wide" label={say.newOpponent} onClick={() => seek(session)} />
      )}
      {!(played && pointless) && (
        <RematchButton label={say.again} look={played ? "wide" : undefined} keepResult />
      )}
    </NextRace>
  );
}
