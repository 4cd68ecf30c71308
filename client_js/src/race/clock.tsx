import type { StoreClock } from "../net/clock.ts";
import type { Room } from "../protocol/index.ts";
import { clockTime } from "../text/format.ts";
import { useSecondsTo } from "../ui/hooks.ts";

const HURRY_SECONDS = 30;

export function awaitsFirstMoves(room: Room): boolean {
  const { kind, phase, seats, ends_at, clock_ends_at } = room;
  const everyoneRaces = seats.every((seat) => seat.status === "racing");
  return kind === "match" && phase === "racing" && everyoneRaces && ends_at !== clock_ends_at;
}

export function RaceClock({ room, clock }: { room: Room; clock: StoreClock }) {
  const deadline = room.ends_at ?? 0;
  const full = room.clock_ends_at ?? deadline;
  const toDeadline = useSecondsTo(deadline + room.delay, clock);
  const toFull = useSecondsTo(full + room.delay, clock);
  // A lone racer's deadline moves with every move, so it is shown only once it is near.
  const idle = deadline < full && !room.winner;
  // Until both have moved, a quick match's deadline is that of the first move, and not the race's.
  const opening = awaitsFirstMoves(room);
  const hurry = room.phase === "racing" && !opening && toDeadline <= HURRY_SECONDS;
  const seconds = Math.min(room.settings.seconds, idle && !hurry ? toFull : toDeadline);
  const caption = room.winner ? "to finish" : idle && hurry ? "to move" : "left";
  return (
    <p class={hurry ? "clock hurry" : "clock"}>
      <b role="timer">{clockTime(seconds)}</b> <span>{caption}</span>
      <span class="visually-hidden" role="status">
        {hurry && `Under ${HURRY_SECONDS} seconds ${caption}.`}
      </span>
    </p>
  );
}
