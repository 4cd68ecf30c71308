// The queue for seats, as everyone in the room sees it.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Room } from "../../../protocol/index.ts";
import { isolate, t } from "../../../text/index.ts";
import { say } from "../../../text/modes/host-tools.ts";
import { say as lobby } from "../../../text/modes/plain.ts";
import {
  Button,
  Question,
  type RoomProps,
  useReportable,
  useSecondsTo,
  useSession,
  withNames,
} from "../../../ui/index.ts";
import "./queue.css";

/** Counted from 1; 0 for someone who is not in the queue. */
function usePlace({ queue }: Room): number {
  const { player } = useSession().connection.me;
  return (queue ?? []).findIndex((it) => it.player === player) + 1;
}

let askedToLeave = false;

function useQueueRequest(): (waiting: boolean) => void {
  const { requests } = useSession();
  return (waiting) => {
    askedToLeave = !waiting;
    requests.send({ type: "queue", waiting });
  };
}

export function QueuePanel({ room }: RoomProps) {
  const place = usePlace(room);
  const queue = room.queue ?? [];
  useReportable(queue.map(({ player, name }) => ({ player, name })));
  return (
    <section class="panel stack queue">
      <div class="panel-top">
        <h2>{say.queue}</h2>
      </div>
      {queue.length > 0 && (
        <ol aria-label={say.queue}>
          {queue.map(({ player, name, away, turn_ends_at }, index) => (
            <li key={player}>
              <div class="seat">
                <bdi class="name" translate={false}>
                  {name}
                </bdi>
                {index + 1 === place && <span class="tag">{t.you}</span>}
                {player === room.host && <span class="tag">{lobby.host}</span>}
                <span class={turn_ends_at ? "seat-state ready" : "seat-state"}>
                  {turn_ends_at ? say.upNext : away && lobby.away}
                </span>
              </div>
            </li>
          ))}
        </ol>
      )}
      <p class="aside">{queue.length > 0 ? say.queueRule : say.queueEmpty}</p>
    </section>
  );
}

/** Into the queue, out of it or on to a seat, for a spectator who may race. */
export function QueueButton({ room, look = "large wide" }: RoomProps & { look?: string }) {
  const { membership, connection } = useSession();
  const [place, ask] = [usePlace(room), useQueueRequest()];
  const waiting = place === 0;
  if (membership.seat || connection.incognito || room.watch_only) return null;
  if (room.queue?.[place - 1]?.turn_ends_at) {
    const sit = () => membership.changeRole("racer");
    return <Button look={`primary ${look}`} label={lobby.takeSeat} onClick={sit} />;
  }
  return (
    <Button
      look={waiting ? `primary ${look}` : look}
      label={waiting ? say.joinQueue : say.leaveQueue}
      onClick={() => ask(waiting)}
    />
  );
}

/** One's own place, or else who is next. */
export function QueueLine({ room, withButton }: RoomProps & { withButton?: boolean }) {
  const place = usePlace(room);
  const { length, 0: first } = room.queue ?? [];
  const next = first
    ? say.nextInQueue({ name: isolate(first.name), count: length })
    : say.queueEmpty;
  return (
    <div class="queue-line">
      <p role="status">{place ? say.yourPlace({ place }) : withNames(next)}</p>
      {withButton && <QueueButton room={room} look="" />}
    </div>
  );
}

/** Over any screen: the offer of a seat, and word of a place that was gained or lost unasked. */
export function Turn({ room }: RoomProps) {
  const { connection, membership, notices } = useSession();
  const isMine = ({ player }: { player: string }) => player === connection.me.player;
  const own = room.queue?.find(isMine);
  // The role changes one `room` before the seats do.
  const now = own ? "queue" : room.seats.some((it) => isMine(it) && !it.left) && "seat";
  const before = useRef(now);
  useEffect(() => {
    const was = before.current;
    before.current = now;
    if (was === "seat" && own) notices.show(say.gaveWay);
    if (was === "queue" && !now && !askedToLeave) notices.show(say.outOfQueue);
    askedToLeave = false;
  }, [now]);
  return own?.turn_ends_at && !membership.seat ? <Offer endsAt={own.turn_ends_at} /> : null;
}

function Offer({ endsAt }: { endsAt: number }) {
  const { connection, membership, races } = useSession();
  const seconds = useSecondsTo(endsAt, connection.clock);
  const [closed, setClosed] = useState(false);
  const ask = useQueueRequest();
  const sit = () => {
    membership.changeRole("racer");
    races.dismiss();
  };
  // Closing it gives nothing up: the lobby, the result and the boards still offer the seat.
  if (closed) return null;
  return (
    // It stands among the banners, whose every change would be read out.
    <div class="queue-offer" aria-live="off">
      <Question
        title={say.yourTurn}
        text={say.seatKept({ seconds })}
        onClose={() => setClosed(true)}
      >
        <Button look="wide" label={say.leaveQueue} onClick={() => ask(false)} />
        <Button look="primary wide" autofocus label={lobby.takeSeat} onClick={sit} />
      </Question>
    </div>
  );
}
