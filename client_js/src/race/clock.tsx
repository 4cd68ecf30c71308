import type { StoreClock } from "../net/clock.ts";
import type { Room } from "../protocol/index.ts";
import { clockTime, t } from "../text/index.ts";
import { useMode, useSecondsTo, useSession } from "../ui/index.ts";

const HURRY_SECONDS = 30;

export function RaceClock({ room, clock }: { room: Room; clock: StoreClock }) {
  const deadline = room.ends_at ?? 0;
  const full = room.clock_ends_at ?? deadline;
  const toDeadline = useSecondsTo(deadline + room.delay, clock);
  const toFull = useSecondsTo(full + room.delay, clock);
  // A lone racer's deadline moves with every move, so it is shown only once it is near.
  const idle = deadline < full && !room.winner;
  const ignored = useMode(room).ownsDeadline?.(room);
  const hurry = room.phase === "racing" && !ignored && toDeadline <= HURRY_SECONDS;
  const seconds = Math.min(room.settings.seconds, idle && !hurry ? toFull : toDeadline);
  const racing = useSession().membership.seat?.status === "racing" && room.role === "racer";
  const until = room.winner && !room.part_of ? "finish" : idle && hurry && racing ? "move" : "end";
  return (
    <p class={hurry ? "clock hurry" : "clock"}>
      <b role="timer">{clockTime(seconds)}</b> <span>{t.race.deadline[until]}</span>
      <span class="visually-hidden" role="status">
        {hurry && t.race.hurry[until]({ seconds: HURRY_SECONDS })}
      </span>
    </p>
  );
}
