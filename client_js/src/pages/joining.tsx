// What a person sees while they are outside the room that they came for.

import type { Invitation } from "../platform/invitation.ts";
import type { Refusal, Role } from "../protocol/index.ts";
import { READY } from "../session/index.ts";
import { lookUp, refusalText, section, t } from "../text/index.ts";
import {
  Button,
  MessagePage,
  type RoomProps,
  useDelayed,
  useSession,
  useTerms,
} from "../ui/index.ts";
import { PractiseOffline, useOffline } from "./offline.tsx";

const say = section("pages");

export function Joining() {
  const offline = useOffline();
  if (!useDelayed(true, 600)) return null;
  const words = offline ? t.offline.joining : say.joining;
  return <MessagePage {...words}>{offline && <PractiseOffline />}</MessagePage>;
}

/** The lobby of a room in which there is nothing to set and nobody to invite. */
export function WaitingRoom({ room }: RoomProps) {
  const { membership, requests } = useSession();
  const { seat } = membership;
  const terms = useTerms(room);
  // Its player is made ready as they come in, so it is usually gone in a blink.
  if (!useDelayed(true, 400)) return null;
  const waiting = seat ? t.race.dealing : t.race.awaitingRacer;
  const unready = seat && !seat.ready;
  const deal = () => requests.send(READY);
  return (
    <MessagePage title={unready ? t.race.readyWhenYouAre : waiting} text={terms}>
      {unready && <Button look="primary large" label={t.race.deal} onClick={deal} />}
    </MessagePage>
  );
}

function titleOf({ reason }: Refusal): string {
  if (reason === "links_changed" || reason === "key_changed") return t.host.linkEnded;
  return lookUp(say.refusals, reason) ?? say.refused;
}

export function Refused({ refusal, code }: Invitation & { refusal: Refusal }) {
  const { membership } = useSession();
  const watch = () => membership.join({ code, role: "spectator" });
  if (refusal.reason === "key_changed" || refusal.reason === "wrong_key") {
    return (
      <MessagePage title={titleOf(refusal)} text={refusalText(refusal)}>
        <Button look="primary large" label={t.host.watchWithoutKey} onClick={watch} />
      </MessagePage>
    );
  }
  if (refusal.reason === "wrong_host_key") {
    const join = () => membership.join({ code, role: "racer" });
    return (
      <MessagePage title={titleOf(refusal)} text={say.askForHostLink}>
        <Button look="primary large" label={say.joinAsGuest} onClick={join} />
      </MessagePage>
    );
  }
  const noSeat = lookUp(say.noSeat, refusal.reason);
  if (!noSeat) {
    return <MessagePage title={titleOf(refusal)} text={refusalText(refusal)} />;
  }
  return (
    <MessagePage {...noSeat}>
      <Button look="primary large" label={say.watchRace} onClick={watch} />
    </MessagePage>
  );
}

export function SeatAtRisk({ code }: { code: string }) {
  const { membership } = useSession();
  const join = (role: Role) => () => membership.join({ code, role }, true);
  return (
    <MessagePage {...say.seatHeld}>
      <Button look="primary large" label={say.backToSeat} onClick={join("racer")} />
      <Button label={say.giveUpSeat} onClick={join("spectator")} />
    </MessagePage>
  );
}

export function Replaced() {
  const { connection } = useSession();
  return (
    <MessagePage {...say.replaced}>
      <Button look="primary large" label={say.playHere} onClick={() => connection.reopen()} />
    </MessagePage>
  );
}
