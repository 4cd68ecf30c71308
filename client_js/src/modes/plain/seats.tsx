import { useState } from "preact/hooks";
import type { BotLevel, Seat } from "../../protocol/index.ts";
import { Rating, ReactionBubble, SeriesWins } from "../../race/index.ts";
import { racerName } from "../../session/index.ts";
import { t } from "../../text/index.ts";
import { say } from "../../text/modes/plain.ts";
import {
  Avatar,
  Button,
  hueOf,
  Icon,
  type RoomProps,
  SeatName,
  Sheet,
  useSession,
} from "../../ui/index.ts";
import type { Person } from "./host/questions.tsx";
import { Removal } from "./on-demand.tsx";

/** Who sits in the lobby, with the host's powers over them. */
export function Seats({ room, seated }: RoomProps & { seated: Seat[] }) {
  const { membership, reactions, requests } = useSession();
  const { seat: own, isHost } = membership;
  const free = room.settings.seats - seated.length;
  const [removing, setRemoving] = useState<Person | null>(null);
  const remove = (seat: Seat) => {
    if (seat.level) requests.send({ type: "remove", player: seat.player });
    else setRemoving({ player: seat.player, name: racerName(seat) });
  };
  return (
    <>
      <ul class="seats" aria-label={t.race.racers}>
        {seated.map((seat) => (
          <li key={seat.player} class={`seat ${hueOf(seat, room)}`}>
            <Avatar seat={seat} />
            <SeatName seat={seat} linked />
            <ReactionBubble reaction={reactions.of(seat.player)} />
            <Rating seat={seat} room={room} />
            {seat === own && <span class="tag">{t.you}</span>}
            {seat.player === room.host && <span class="tag">{say.host}</span>}
            <SeriesWins seat={seat} room={room} />
            <span class={seat.ready ? "seat-state ready" : "seat-state"}>
              {seat.ready && <Icon name="check" />}
              {seat.ready ? t.race.ready : seat.connected ? t.race.notReady : say.away}
            </span>
            {isHost && seat !== own && (
              <Button
                look="quiet square unseat"
                icon="close"
                aria-label={t.host.remove({ name: racerName(seat) })}
                onClick={() => remove(seat)}
              />
            )}
          </li>
        ))}
        {free > 0 && (
          <li class="seat vacant">
            <span class="avatar" />
            {say.freeSeats({ count: free })}
            {isHost && <AddBot />}
          </li>
        )}
      </ul>
      {isHost && removing && <Removal person={removing} onClose={() => setRemoving(null)} />}
    </>
  );
}

function AddBot() {
  const { requests } = useSession();
  const [choosing, setChoosing] = useState(false);
  const seat = (level: string) => {
    requests.send({ type: "add_bot", level: level as BotLevel });
    setChoosing(false);
  };
  return (
    <>
      <Button look="add-bot" icon="bot" label={say.addBot} onClick={() => setChoosing(true)} />
      {choosing && (
        <Sheet title={say.addBot} onClose={() => setChoosing(false)}>
          <div class="stack">
            {Object.entries(say.levels).map(([level, { name, about }]) => (
              <button key={level} type="button" class="button option" onClick={() => seat(level)}>
                {name} <span class="aside">{about}</span>
              </button>
            ))}
            <p class="aside">{say.aboutBots}</p>
          </div>
        </Sheet>
      )}
    </>
  );
}
