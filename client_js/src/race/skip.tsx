import type { Room } from "../protocol/index.ts";
import { t } from "../text/index.ts";
import { Button, type RaceProps, useSession } from "../ui/index.ts";

/** Whether all who still race are the server's own bots and ghosts, whose runs it can work out. */
function onlyBotsRace({ phase, seats }: Room): boolean {
  const racing = seats.filter((seat) => seat.status === "racing");
  return phase === "racing" && racing.length > 0 && racing.every((seat) => seat.level);
}

/** Whether this person can have the result now. One who sees the race late would still wait. */
export function useMaySkip({ room }: RaceProps["race"]): boolean {
  const { seat, isHost } = useSession().membership;
  return Boolean(seat || isHost) && room.delay === 0 && onlyBotsRace(room);
}

export function SkipButton({ race }: RaceProps) {
  const { requests } = useSession();
  const skip = () => requests.send({ type: "skip", race: race.id });
  return <Button look="primary" label={t.race.skip} onClick={skip} />;
}
