import { useEffect, useState } from "preact/hooks";
import type { Room, Spectator } from "../../protocol/index.ts";
import { racerName } from "../../session/index.ts";
import { isolate, locale, section } from "../../text/index.ts";
import {
  Button,
  ReportButton,
  type RoomProps,
  Sheet,
  useReportable,
  useSession,
  withNames,
} from "../../ui/index.ts";
import { HandOver, type Person, Removal } from "./confirmations.tsx";
import { HideCode, Links } from "./links.tsx";
import { useSpectators } from "./use-fresh.ts";
import "./host.css";

const say = section("host");

interface Props {
  look?: string;
  /** Leaves the label to the screen reader. */
  brief?: boolean;
  /** Hides the button, though not while its sheet is open. */
  unwanted?: boolean;
}

/** The way to the host's controls, for the host. */
export function HostButton({ look = "", brief, unwanted }: Props) {
  const { room, isHost } = useSession().membership;
  const [open, setOpen] = useState(false);
  useEffect(() => {
    if (!isHost) setOpen(false);
  }, [isHost]);
  if (!room || !isHost || (unwanted && !open)) return null;
  const name = brief
    ? { "aria-label": say.controls, title: say.controls }
    : { label: say.controls };
  return (
    <>
      <Button look={look} icon="key" {...name} onClick={() => setOpen(true)} />
      {open && (
        <Sheet title={say.controls} onClose={() => setOpen(false)}>
          <div class="host-controls">
            <h3>{say.people}</h3>
            <People room={room} />
            <div class="panel-top">
              <h3>{say.links}</h3>
              <HideCode room={room} />
            </div>
            <Links room={room} withInvitation />
          </div>
        </Sheet>
      )}
    </>
  );
}

interface Listed extends Person {
  state: string;
  canHost: boolean;
  removable: boolean;
}

/** Seats may be shown 30 s late and spectators never are, so someone in both is watching. */
function listPeople({ seats, phase }: Room, spectators: readonly Spectator[]): Listed[] {
  const between = phase === "lobby" || phase === "over";
  const seated = seats
    .filter((seat) => !seat.left && !seat.level)
    .filter((seat) => !spectators.some(({ player }) => player === seat.player))
    .map((seat) => ({
      player: seat.player,
      name: racerName(seat),
      state: between ? say.seated : say.racing,
      canHost: !seat.bot,
      removable: between,
    }));
  const watching = spectators.map(({ player, name, caster }) => ({
    player,
    name: isolate(name),
    caster,
    state: caster ? say.liveView : say.watching,
    canHost: true,
    removable: true,
  }));
  // In an order of their own, so that no row moves from under a finger as the list is refreshed.
  return [...seated, ...watching.sort((a, b) => a.name.localeCompare(b.name, locale()))];
}

/** The server lists this many at each of its processes. */
const MOST_LISTED = 50;

function People({ room }: RoomProps) {
  const spectators = useSpectators();
  useReportable((spectators ?? []).map(({ player, name }) => ({ player, name })));
  const [heir, setHeir] = useState<Person | null>(null);
  const [removing, setRemoving] = useState<Person | null>(null);
  const people = listPeople(room, spectators ?? []).filter(({ player }) => player !== room.host);
  const unlisted =
    spectators && room.spectators > MOST_LISTED && room.spectators - spectators.length;
  return (
    <>
      <ul class="host-people" aria-label={say.people}>
        {people.map((person) => (
          <li key={person.player}>
            <p>
              <b>{withNames(person.name)}</b> <span class="aside">{person.state}</span>
            </p>
            {person.canHost && (
              <Button
                label={say.makeHost}
                aria-label={say.makeHostOf({ name: person.name })}
                onClick={() => setHeir(person)}
              />
            )}
            <Button
              look="quiet square"
              icon="close"
              aria-label={say.remove({ name: person.name })}
              title={say.remove({ name: person.name })}
              disabled={!person.removable}
              onClick={() => setRemoving(person)}
            />
          </li>
        ))}
      </ul>
      {people.length === 0 && <p class="aside">{spectators ? say.nobody : "…"}</p>}
      {unlisted ? <p class="aside">{say.unlisted({ count: unlisted })}</p> : null}
      <ReportButton />
      {heir && <HandOver person={heir} onClose={() => setHeir(null)} />}
      {removing && <Removal person={removing} onClose={() => setRemoving(null)} />}
    </>
  );
}
