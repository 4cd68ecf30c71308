// Why a race ends: the warning beforehand, and the sentence on its result.
import type { Room } from "../protocol/index.ts";
import { describeResult, racerName } from "../session/index.ts";
import { lookUp, t } from "../text/index.ts";
import { type RaceProps, useSecondsTo, useSession } from "../ui/index.ts";

/** The causes that bring the end forward, and how many seconds ahead each is warned of. */
const WARN_AT = { idle: 30, after_finish: 15 };

/** What ended the race, for the viewer `me`. Empty where the result says it already. */
export function causeOfEnd({ ends_by, outcome, seats }: Room, me = ""): string {
  const say = t.result;
  if (outcome === "called_off") return "";
  const alone = seats.length === 1;
  const subject = alone ? seats[0] : seats.find((seat) => seat.player === me);
  const name = subject && subject.player !== me ? racerName(subject) : null;
  const stuck = subject?.out_of_moves
    ? say.outOfMoves({ you: name === null, name: name ?? "" })
    : "";
  if (ends_by !== "all_done") return `${stuck} ${lookUp(say.endedBy, ends_by) ?? ""}`.trim();
  if (stuck || seats.every((seat) => seat.status === "finished")) return stuck;
  if (alone) return t.race.stoppedNews({ you: name === null, name: name ?? "" });
  const anyStuck = seats.some((seat) => seat.out_of_moves);
  if (seats.some((seat) => seat.status === "finished")) {
    return anyStuck ? say.allDoneOrStuck : say.allDone;
  }
  return anyStuck ? say.allStoppedOrStuck : say.allStopped;
}

/** The result for someone who has only a line or two to read it in. */
export function describeEnd(room: Room, me = ""): { headline: string; reason: string } {
  const { headline, reason } = describeResult(room, me);
  return { headline, reason: `${reason} ${causeOfEnd(room, me)}`.trim() };
}

/** Tells a racer that the race is about to end before its full time. */
export function EndWarning({ race }: RaceProps) {
  const { clock, status } = useSession().connection;
  const { ends_at, ends_by } = race.room;
  const seconds = useSecondsTo(ends_at ?? 0, clock);
  if (ends_by !== "idle" && ends_by !== "after_finish") return null;
  // Offline, the deadline may be out of date, and that news takes the same place.
  if (seconds === 0 || seconds > WARN_AT[ends_by] || status !== "online") return null;
  return (
    <div class="banners" role="alert">
      <p class="banner waiting">
        {t.race.endsSoon[ends_by]}
        <span aria-hidden="true">{` · ${t.units.brief.seconds({ seconds })}`}</span>
      </p>
    </div>
  );
}
