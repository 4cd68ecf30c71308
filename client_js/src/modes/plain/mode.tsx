import type { ClientMessage, Room, SettingsChange } from "../../protocol/index.ts";
import { NextRace, RematchButton } from "../../race/index.ts";
import { type Entry, newRoom, READY } from "../../session/index.ts";
import { t } from "../../text/index.ts";
import { say } from "../../text/modes/plain.ts";
import { BareButton, Button, type Mode, useSession } from "../../ui/index.ts";
import { Lobby, TakeSeat } from "./lobby.tsx";
import { OtherGames, OtherGamesOnFelt } from "./other-games.tsx";
import { RaceTools, ResultTools } from "./race-tools.tsx";

const create = (settings: SettingsChange, ...followUps: ClientMessage[]) =>
  newRoom("plain", { type: "create", settings }, ...followUps);

const friendRace = () => create({ seats: 2, difficulty: "tricky" });
// A newcomer starts with one of these two, so they keep the easy deal.
export const botRace = () => create({ seats: 2 }, { type: "add_bot", level: "casual" }, READY);
const practice = (deal: SettingsChange = {}) => create({ ...deal, seats: 1 }, READY);

function useOpener(entry: Entry) {
  const { membership } = useSession();
  return { "aria-busy": membership.busy, onClick: () => membership.open(entry) };
}

export const plain: Mode = {
  kind: "plain",
  hosted: true,
  allowsHints: (room) => room.settings.seats === 1,
  slots: {
    homeMain: () => (
      <div class="row">
        <Button look="wide" label={say.raceBot} {...useOpener(botRace())} />
        <Button look="wide" label={say.raceFriend} {...useOpener(friendRace())} />
      </div>
    ),
    homeMore: () => <BareButton icon="card" label={say.practise} {...useOpener(practice())} />,
    reviewActions: ({ deal }) => (
      <Button look="primary" label={say.sameDeal} {...useOpener(practice(deal))} />
    ),
  },
  Lobby,
  Tools: RaceTools,
  Racing: OtherGamesOnFelt,
  Result: ({ race }) => (
    <>
      <NextRace race={race} expectsNews>
        <RematchButton label={rematchLabel(race.room)} />
        <TakeSeat />
      </NextRace>
      <OtherGames race={race} />
      <ResultTools />
    </>
  ),
};

function rematchLabel({ settings, series_winner }: Room): string {
  if (settings.seats === 1) return say.dealAgain;
  if (settings.series === 1) return t.result.rematch;
  return series_winner ? say.newSeries : say.nextRace;
}
