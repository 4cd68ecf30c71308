import { NextRace, RematchButton } from "../../race/index.ts";
import { say } from "../../text/modes/daily.ts";
import { IconLink, type Mode, useNotice } from "../../ui/index.ts";
import { DailyPage } from "./page.tsx";
import { Standing } from "./result.tsx";
import "./daily.css";

export const daily: Mode = {
  kind: "daily",
  name: say.name,
  fixedDeal: true,
  secretDeal: say.whySecret,
  ratings: "never",
  pages: { daily: () => [say.name, <DailyPage />] },
  tabs: { daily: say.tab },
  slots: { homeMore: () => <IconLink to="daily" icon="calendar" label={say.name} /> },
  Racing({ race }) {
    const counts = race.seat?.first_try;
    useNotice(typeof counts === "boolean" && (counts ? say.first : say.later).notice);
    return null;
  },
  Watching: ({ race }) => !race.seat && <p class="board-notice">{say.secret}</p>,
  Result: ({ race }) => (
    <>
      {race.seat && <Standing date={race.room.date} {...race.seat} />}
      <NextRace race={race}>
        <RematchButton label={say.again} look="wide" />
      </NextRace>
    </>
  ),
};
