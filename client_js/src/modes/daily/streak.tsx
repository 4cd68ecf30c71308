import { HomeTile } from "../../pages/home-tile.tsx";
import { say } from "../../text/modes/daily.ts";
import { useSession } from "../../ui/index.ts";
import { type Streak, useDays } from "./api.ts";

const REFRESH_MS = 120_000;

export function StreakLine({ streak }: { streak: Streak | null | undefined }) {
  if (!streak?.longest) return null;
  const { days, longest } = streak;
  return (
    <p class="daily-streak">
      {days > 0 && <b>{say.streak.days({ days })}</b>}{" "}
      {longest > days && <span class="aside">{say.streak.longest({ days: longest })}</span>}
    </p>
  );
}

export function DailyTile() {
  const { player } = useSession().connection.me;
  const { today, streak } = useDays(player || null, REFRESH_MS).answer ?? {};
  const days = streak?.days ?? 0;
  let detail = today?.tried ? say.tile.played : say.tile.fresh;
  if (days > 0) detail = today?.tried ? say.streak.days({ days }) : say.tile.atStake({ days });
  return <HomeTile icon="calendar" label={say.name} detail={detail} to="daily" />;
}
