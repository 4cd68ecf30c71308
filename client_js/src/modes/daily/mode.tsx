import { NextRace, RematchButton } from "../../race/index.ts";
import { say } from "../../text/modes/daily.ts";
import { Button, type Mode, type RaceProps, useNotice, useSession } from "../../ui/index.ts";
import { DAILY, dealOf, takeDailyRefusal } from "./entry.ts";
import { DailyPage } from "./page.tsx";
import { Standing, wordsFor } from "./result.tsx";
import { DailyTile } from "./streak.tsx";
import "./daily.css";

export const daily: Mode = {
  kind: DAILY,
  get name() {
    return say.name;
  },
  fixedDeal: true,
  get secretDeal() {
    return say.whySecret;
  },
  ratings: "never",
  intercept: takeDailyRefusal,
  pages: { daily: () => [say.name, <DailyPage />] },
  get tabs() {
    return { daily: say.tab };
  },
  slots: { homeTile: DailyTile },
  Racing({ race }) {
    const counts = race.seat?.first_try;
    useNotice(typeof counts === "boolean" && wordsFor(race.room, counts).notice);
    return null;
  },
  Watching: ({ race }) => !race.seat && <p class="board-notice">{say.secret}</p>,
  Result: ({ race }) => (
    <>
      {race.seat && <Standing room={race.room} seat={race.seat} />}
      <NextRace race={race}>
        <PractiseAgain race={race} />
      </NextRace>
    </>
  ),
};

/** Either way it is the same day's deal. A rematch keeps the room, for those who are watching. */
function PractiseAgain({ race: { room } }: RaceProps) {
  const { membership } = useSession();
  const { date } = room;
  if (!membership.seat || !date || membership.room?.spectators) {
    return <RematchButton label={say.again} look="wide" />;
  }
  return <Button look="wide" label={say.again} onClick={() => membership.open(dealOf(date))} />;
}
