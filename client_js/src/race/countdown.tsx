import { termsOfRoom, verdict } from "../text/format.ts";
import { useSecondsTo } from "../ui/hooks.ts";
import { RaceLayout, type RaceProps } from "./layout.tsx";

export function Countdown({ visit, race }: RaceProps) {
  const { room } = race;
  const seconds = useSecondsTo((room.starts_at ?? 0) + room.delay, visit.connection.clock);
  const last = race.unseen && verdict(race.unseen, visit.me.player);
  return (
    <RaceLayout visit={visit} race={race} title="The race is about to start">
      <div class="countdown">
        <p class="countdown-terms">{termsOfRoom(room)}</p>
        {last && (
          <p class="countdown-note">
            <b>Last race: {last.headline}</b> {last.reason}
          </p>
        )}
        <p class="countdown-dial" aria-live="assertive">
          <b key={seconds}>{seconds || "Go"}</b>
        </p>
        <p class="countdown-seal">
          The deal is sealed. Its fingerprint:
          <span class="digits" data-testid="commitment">
            {room.commitment}
          </span>
        </p>
      </div>
    </RaceLayout>
  );
}
