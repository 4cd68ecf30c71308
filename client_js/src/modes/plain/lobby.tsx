import type { Room, Seat } from "../../protocol/index.ts";
import { hasCompany, ReactionRow } from "../../race/reactions.tsx";
import type { Visit } from "../../session/session.ts";
import { called, counted } from "../../text/format.ts";
import { Icon } from "../../ui/icon.tsx";
import { Page } from "../../ui/page.tsx";
import { ReviewLink } from "../../ui/review-link.tsx";
import { Invite } from "./invite.tsx";
import { type RoomProps, Seats } from "./seats.tsx";
import { RoomSettings } from "./settings.tsx";
import "./lobby.css";

export function Lobby({ visit, room }: RoomProps) {
  const seated = room.seats.filter((seat) => !seat.left);
  return (
    <Page visit={visit} name="lobby">
      <h1 class="visually-hidden">Lobby</h1>
      <div class="lobby-people stack">
        <Invite visit={visit} room={room} />
        <section class="panel stack">
          <div class="panel-top">
            <h2>Racers</h2>
            {visit.seat && (
              <button
                type="button"
                class="button quiet"
                onClick={() => visit.changeRole("spectator")}
              >
                Just watch
              </button>
            )}
          </div>
          <Seats visit={visit} room={room} seated={seated} />
          {hasCompany(room) && <ReactionRow visit={visit} />}
          <div class="lobby-asides aside">
            {room.spectators > 0 && (
              <p class="watching">
                <Icon name="eye" /> {room.spectators} watching
              </p>
            )}
            {room.last_race && <ReviewLink race={room.last_race}>Review the last race</ReviewLink>}
          </div>
        </section>
      </div>
      <div class="lobby-go">
        <Actions visit={visit} room={room} seated={seated} />
        <p class="aside" role="status">
          {awaited(visit, room, seated)}
        </p>
      </div>
      <RoomSettings visit={visit} room={room} />
    </Page>
  );
}

function Actions({ visit, room, seated }: RoomProps & { seated: Seat[] }) {
  const { seat } = visit;
  const { seats } = room.settings;
  const alone = seats === 1;
  return (
    <div class="row">
      {seat && (
        <button
          type="button"
          class={seat.ready ? "button large wide" : "button primary large wide"}
          onClick={() => visit.ask({ type: "ready", ready: !seat.ready })}
        >
          {seat.ready ? "I'm not ready" : alone ? "Deal" : "I'm ready"}
        </button>
      )}
      {!seat && !visit.connection.incognito && seated.length < seats && (
        <button
          type="button"
          class="button primary large wide"
          onClick={() => visit.changeRole("racer")}
        >
          Take a seat
        </button>
      )}
      {visit.hosting && seated.length > 1 && !room.dealing && (
        <button type="button" class="button large" onClick={() => visit.ask({ type: "start" })}>
          Start now
        </button>
      )}
    </div>
  );
}

/** What stands between this room and its race. */
function awaited(visit: Visit, room: Room, seated: Seat[]): string {
  const free = room.settings.seats - seated.length;
  const [slow, ...slower] = seated.filter((seat) => !seat.ready);
  if (room.dealing) return "Finding a deal that can be won…";
  if (visit.seat && room.settings.seats === 1) return "Just you and the clock.";
  if (free > 0) return `Waiting for ${counted(free, seated.length ? "more racer" : "racer")}.`;
  if (!slow || slower.length > 0) return "The race starts when everyone is ready.";
  return slow === visit.seat ? "Everyone else is ready." : `Waiting for ${called(slow)}.`;
}
