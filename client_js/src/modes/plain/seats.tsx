import { useState } from "preact/hooks";
import type { BotLevel, Room, Seat } from "../../protocol/index.ts";
import { Rating } from "../../race/badges.tsx";
import { ReactionBubble } from "../../race/reactions.tsx";
import { SeriesWins } from "../../race/series.tsx";
import type { Visit } from "../../session/session.ts";
import { called, counted } from "../../text/format.ts";
import { Avatar, hueOf, SeatName } from "../../ui/avatar.tsx";
import { Icon } from "../../ui/icon.tsx";
import { Sheet } from "../../ui/sheet.tsx";

export interface RoomProps {
  visit: Visit;
  room: Room;
}

const LEVELS: [BotLevel, string, string][] = [
  ["casual", "Casual", "Takes its time and misses things. For your first races."],
  ["steady", "Steady", "Plays soundly, at an even pace."],
  ["expert", "Expert", "Quick, and plans ahead."],
];

/** Who sits in the lobby, with the host's powers over them. */
export function Seats({ visit, room, seated }: RoomProps & { seated: Seat[] }) {
  const free = room.settings.seats - seated.length;
  return (
    <ul class="seats" aria-label="Racers">
      {seated.map((seat) => (
        <li key={seat.player} class={`seat ${hueOf(seat, room)}`}>
          <Avatar seat={seat} />
          <SeatName seat={seat} linked />
          <ReactionBubble reaction={visit.reactions.of(seat.player)} />
          <Rating seat={seat} room={room} />
          {seat === visit.seat && <span class="tag">You</span>}
          {seat.player === room.host && <span class="tag">Host</span>}
          <SeriesWins seat={seat} room={room} />
          <span class={seat.ready ? "seat-state ready" : "seat-state"}>
            {seat.ready && <Icon name="check" />}
            {seat.ready ? "Ready" : seat.connected ? "Not ready" : "Away"}
          </span>
          {visit.hosting && seat !== visit.seat && <Remove visit={visit} seat={seat} />}
        </li>
      ))}
      {free > 0 && (
        <li class="seat vacant">
          <span class="avatar" />
          {counted(free, "free seat")}
          {visit.hosting && <AddBot visit={visit} />}
        </li>
      )}
    </ul>
  );
}

function AddBot({ visit }: { visit: Visit }) {
  const [choosing, setChoosing] = useState(false);
  const seat = (level: BotLevel) => {
    visit.ask({ type: "add_bot", level });
    setChoosing(false);
  };
  return (
    <>
      <button type="button" class="button add-bot" onClick={() => setChoosing(true)}>
        <Icon name="bot" /> Add a bot
      </button>
      {choosing && (
        <Sheet title="Add a bot" onClose={() => setChoosing(false)}>
          <div class="stack">
            {LEVELS.map(([level, name, about]) => (
              <button key={level} type="button" class="button option" onClick={() => seat(level)}>
                {name} <span class="aside">{about}</span>
              </button>
            ))}
            <p class="aside">A bot sees only the cards that you would see.</p>
          </div>
        </Sheet>
      )}
    </>
  );
}

function Remove({ visit, seat }: { visit: Visit; seat: Seat }) {
  const [asking, setAsking] = useState(false);
  const remove = () => {
    visit.ask({ type: "remove", player: seat.player });
    setAsking(false);
  };
  return (
    <>
      <button
        type="button"
        class="button quiet square unseat"
        aria-label={`Remove ${called(seat)}`}
        onClick={seat.level ? remove : () => setAsking(true)}
      >
        <Icon name="close" />
      </button>
      {asking && (
        <Sheet title="Remove this player?" onClose={() => setAsking(false)}>
          <div class="stack">
            <p>{called(seat)} won't be able to come back to this room, to race or to watch.</p>
            <div class="row">
              <button type="button" class="button wide" onClick={() => setAsking(false)}>
                Cancel
              </button>
              <button type="button" class="button primary grave wide" onClick={remove}>
                Remove for good
              </button>
            </div>
          </div>
        </Sheet>
      )}
    </>
  );
}
