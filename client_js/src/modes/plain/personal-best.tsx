import { useOwnProfile } from "../../pages/api.ts";
import { timeSpan } from "../../text/index.ts";
import { say } from "../../text/modes/plain.ts";
import { Icon, type RaceProps } from "../../ui/index.ts";

/** The server decides which times count, so this asks after any finish that might. */
export function PersonalBest({ race: { id, room, seat } }: RaceProps) {
  const time = room.custom ? null : seat?.time_ms;
  return typeof time === "number" && <Announcement race={id} time={time} />;
}

function Announcement({ race, time }: { race: string; time: number }) {
  const best = useOwnProfile()?.latest_best;
  // The tenths that are shown would round a smaller margin down to nothing.
  const margin = (before: number) => timeSpan(Math.max(before - time, 100));
  return (
    <p class="personal-best" role="status">
      {best?.race === race && (
        <b>
          <Icon name="crown" />{" "}
          {best.previous_ms === null
            ? say.best.first
            : say.best.beaten({ margin: margin(best.previous_ms) })}
        </b>
      )}
    </p>
  );
}
