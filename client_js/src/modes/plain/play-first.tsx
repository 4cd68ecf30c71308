// A challenge to a friend who is not there: the host plays the deal now, and sends the run.
import { tabStorage } from "../../platform/storage.ts";
import type { Room } from "../../protocol/index.ts";
import { READY } from "../../session/index.ts";
import { say } from "../../text/modes/plain.ts";
import { Button, type RoomProps, useSession } from "../../ui/index.ts";

/** Keeps the code of the room whose next result should open on the link to its run. */
const KEY = "playingFirst";

export const isPlayingFirst = (room: Room): boolean => tabStorage.get(KEY) === room.code;
export const endPlayingFirst = (): void => tabStorage.remove(KEY);

export function PlayFirst({ room }: RoomProps) {
  const { membership, requests } = useSession();
  const alone = room.seats.every((seat) => seat.left || seat === membership.seat);
  if (!membership.isHost || !membership.seat || !alone || room.settings.seats === 1) return null;
  const play = () => {
    tabStorage.set(KEY, room.code);
    requests.send({ type: "configure", settings: { seats: 1, series: 1 } });
    requests.send(READY);
  };
  return <Button look="quiet play-first" label={say.playFirst} onClick={play} />;
}
