import type { Room, Seat } from "../../protocol/index.ts";
import { hasCompany, ReactionRow } from "../../race/index.ts";
import { racerName } from "../../session/index.ts";
import { isolate, t } from "../../text/index.ts";
import { say } from "../../text/modes/plain.ts";
import {
  Button,
  Icon,
  Page,
  ReviewLink,
  type RoomProps,
  useSession,
  withNames,
} from "../../ui/index.ts";
import { HostButton } from "./host-button.tsx";
import { Invite } from "./invite.tsx";
import { QueueButton, QueueLine, QueuePanel } from "./on-demand.tsx";
import { LiveViews } from "./race-tools.tsx";
import { Seats } from "./seats.tsx";
import { RoomSettings } from "./settings.tsx";
import "./lobby.css";

export function Lobby({ room }: RoomProps) {
  const { membership, requests } = useSession();
  const { seat, isHost } = membership;
  const seated = room.seats.filter((each) => !each.left);
  const readyLabel = room.settings.seats === 1 ? t.race.deal : say.ready;
  const watch = () => membership.changeRole("spectator");
  const start = () => requests.send({ type: "start" });
  return (
    <Page name="lobby">
      <h1 class="visually-hidden">{t.race.titles.lobby}</h1>
      <div class="lobby-people stack">
        <Invite room={room} />
        <section class="panel stack">
          <div class="panel-top">
            <h2>{t.race.racers}</h2>
            {seat && <Button look="quiet" label={say.justWatch} onClick={watch} />}
          </div>
          <Seats room={room} seated={seated} />
          {hasCompany(room) && <ReactionRow />}
          <div class="lobby-asides aside">
            {room.spectators > 0 && (
              <p class="watching">
                <Icon name="eye" /> {t.race.watchers({ count: room.spectators })}
              </p>
            )}
            <LiveViews />
            {room.last_race && <ReviewLink race={room.last_race} label={say.reviewLast} />}
          </div>
          <HostButton />
        </section>
        {room.queue && <QueuePanel room={room} />}
      </div>
      <div class="lobby-go">
        {room.queue && !seat && <QueueLine room={room} />}
        <div class="row">
          {seat && (
            <Button
              look={seat.ready ? "large wide" : "primary large wide"}
              label={seat.ready ? say.notReady : readyLabel}
              onClick={() => requests.send({ type: "ready", ready: !seat.ready })}
            />
          )}
          <TakeSeat />
          {isHost && seated.length > 1 && !room.dealing && (
            <Button look="large" label={say.start} onClick={start} />
          )}
        </div>
        <p class="aside" role="status">
          {withNames(awaited(room, seat, seated))}
        </p>
      </div>
      <RoomSettings room={room} />
    </Page>
  );
}

/** For a spectator: a free seat, which puts away any result to show the lobby, or the queue. */
export function TakeSeat() {
  const { membership, connection, races } = useSession();
  const { room, seat } = membership;
  // A list of seats that is shown late may still hold one's own.
  const taken = room?.seats.filter((it) => !it.left && it.player !== connection.me.player) ?? [];
  if (!room || seat || connection.incognito || room.watch_only) return null;
  const queue = room.queue ?? [];
  const own = queue.find((it) => it.player === connection.me.player);
  const waiting = queue.filter((it) => it.turn_ends_at || !it.away).length;
  const free = own ? own.turn_ends_at : taken.length + waiting < room.settings.seats;
  if (!free) return room.queue && <QueueButton room={room} />;
  const sit = () => {
    membership.changeRole("racer");
    races.dismiss();
  };
  return <Button look="primary large wide" label={say.takeSeat} onClick={sit} />;
}

/** What stands between this room and its race. */
function awaited(room: Room, own: Seat | undefined, seated: Seat[]): string {
  const free = room.settings.seats - seated.length;
  const [slow, ...slower] = seated.filter((seat) => !seat.ready);
  if (room.dealing) return t.race.dealing;
  if (own && room.settings.seats === 1) return say.alone;
  const next = room.queue?.find((it) => it.turn_ends_at);
  if (next) return say.awaiting({ name: isolate(next.name) });
  if (free > 0) return say.awaitingRacers({ free, more: seated.length > 0 });
  if (!slow || slower.length > 0) return say.awaitingAll;
  return slow === own ? say.awaitingYou : say.awaiting({ name: racerName(slow) });
}
