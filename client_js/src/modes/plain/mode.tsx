import type { Room } from "../../protocol/index.ts";
import { NextRace, RematchButton } from "../../race/index.ts";
import { t } from "../../text/index.ts";
import { say } from "../../text/modes/plain.ts";
import { BareButton, Button, type Mode, useSession } from "../../ui/index.ts";
import { friendRace, practice, useOpener } from "./entries.ts";
import { LadderOnProfile, LadderOnResult, LadderTile } from "./ladder.tsx";
import { Lobby, TakeSeat } from "./lobby.tsx";
import { QueueLine, Turn } from "./on-demand.tsx";
import { OtherGames, OtherGamesOnFelt } from "./other-games.tsx";
import { PersonalBest } from "./personal-best.tsx";
import { startPractice } from "./practice.ts";
import { RaceTools, ResultTools } from "./race-tools.tsx";

export const plain: Mode = {
  kind: "plain",
  hosted: true,
  allowsHints: (room) => room.settings.seats === 1,
  slots: {
    homeMain: () => <Button label={say.challenge} {...useOpener(friendRace())} />,
    homeTile: LadderTile,
    homeMore() {
      const session = useSession();
      const start = { "aria-busy": session.membership.busy, onClick: () => startPractice(session) };
      return <BareButton icon="card" label={say.practise} {...start} />;
    },
    verdict: PersonalBest,
    banner() {
      const { room } = useSession().membership;
      return room?.queue ? <Turn key={room.code} room={room} /> : null;
    },
    profile: LadderOnProfile,
    reviewActions: ({ deal }) => (
      <Button look="primary" label={say.sameDeal} {...useOpener(practice(deal))} />
    ),
  },
  Lobby,
  Tools: RaceTools,
  Racing: OtherGamesOnFelt,
  Watching: () => <Queue withButton />,
  Result: ({ race }) => (
    <>
      <NextRace race={race} expectsNews>
        <RematchButton label={rematchLabel(race.room)} />
        <TakeSeat />
      </NextRace>
      <Queue />
      <LadderOnResult race={race} />
      <OtherGames race={race} />
      <ResultTools />
    </>
  ),
};

/** It follows the room as it is now, and not as the race on show left it. */
function Queue({ withButton = false }) {
  const { room } = useSession().membership;
  return room?.queue ? <QueueLine room={room} withButton={withButton} /> : null;
}

function rematchLabel({ settings, series_winner }: Room): string {
  if (settings.seats === 1) return say.dealAgain;
  if (settings.series === 1) return t.result.rematch;
  return series_winner ? say.newSeries : say.nextRace;
}
