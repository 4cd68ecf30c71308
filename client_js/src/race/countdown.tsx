import { t } from "../text/index.ts";
import {
  type RaceProps,
  useMode,
  useSession,
  useTerms,
  useTicking,
  withNames,
} from "../ui/index.ts";
import { describeEnd } from "./ending.tsx";
import { RaceLayout } from "./layout.tsx";
import "./countdown.css";

export function Countdown({ race }: RaceProps) {
  const { room } = race;
  const seconds = useTicking(() => race.secondsToStart);
  const { me } = useSession().connection;
  const mode = useMode(room);
  const last = race.unseen && describeEnd(race.unseen, me.player);
  return (
    <RaceLayout race={race} title={t.race.aboutToStart}>
      <div class="countdown">
        <p class="countdown-terms">{useTerms(room)}</p>
        {race.seat && mode.Countdown && <mode.Countdown race={race} />}
        {last && (
          <p class="countdown-note">
            <b>{withNames(t.race.lastRace({ headline: last.headline }))}</b>{" "}
            {withNames(last.reason)}
          </p>
        )}
        <p class="countdown-dial" aria-live="assertive">
          <b key={seconds}>{seconds || t.race.go}</b>
        </p>
        <p class="countdown-seal">
          {t.race.sealed}
          <span class="digits" translate={false} data-testid="commitment">
            {room.commitment}
          </span>
        </p>
      </div>
    </RaceLayout>
  );
}
