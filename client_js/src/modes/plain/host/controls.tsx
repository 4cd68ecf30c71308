import { useId, useState } from "preact/hooks";
import type { Room, Spectator } from "../../../protocol/index.ts";
import { racerName } from "../../../session/index.ts";
import { isolate, t } from "../../../text/index.ts";
import { say } from "../../../text/modes/host-tools.ts";
import {
  Button,
  ReportButton,
  type RoomProps,
  useReportable,
  useSession,
  withNames,
} from "../../../ui/index.ts";
import { HideCode } from "../hide-code.tsx";
import { Links } from "./links.tsx";
import { EndQueue, HandOver, type Person, Removal } from "./questions.tsx";
import { useSpectators } from "./use-fresh.ts";
import "./controls.css";

export function Controls({ room }: RoomProps) {
  return (
    <div class="host-controls">
      {room.kind === "plain" && <Switches room={room} />}
      <h3>{say.people}</h3>
      <People room={room} />
      <div class="panel-top">
        <h3>{say.links}</h3>
        <HideCode room={room} />
      </div>
      <Links room={room} withInvitation />
    </div>
  );
}

function Switches({ room }: RoomProps) {
  const { hosting } = useSession();
  const [ending, setEnding] = useState(false);
  const runQueue = (on: boolean) =>
    room.queue?.length ? setEnding(true) : hosting.ask({ type: "run_queue", on });
  return (
    <div class="host-switches">
      <Switch
        words={say.madeUpNames}
        on={room.made_up_names}
        onChange={(on) => hosting.ask({ type: "make_up_names", on })}
      />
      <Switch words={say.winnerStays} on={room.queue !== null} onChange={runQueue} />
      {ending && <EndQueue onClose={() => setEnding(false)} />}
    </div>
  );
}

interface SwitchProps {
  words: { name: string; about: string };
  on: boolean;
  onChange: (on: boolean) => void;
}

/** It shows what the server has stored, and so does not move until that changes. */
function Switch({ words, on, onChange }: SwitchProps) {
  const id = useId();
  // The second half of a double click would undo the first.
  const press = (event: MouseEvent) => event.detail < 2 && onChange(!on);
  return (
    <div class="setting">
      <label for={id}>{words.name}</label>
      <button
        id={id}
        type="button"
        role="switch"
        aria-checked={on}
        aria-describedby={`${id}-about`}
        onClick={press}
      />
      <p id={`${id}-about`} class="aside">
        {words.about}
      </p>
    </div>
  );
}

interface Listed extends Person {
  state: string;
  alias: boolean;
  canHost: boolean;
  removable: boolean;
  /** The label of the button that takes their seat or their place in the queue, if it can now. */
  unseat?: string | undefined;
}

/** Seats may be shown 30 s late and the others never are, so someone in both is not seated. */
function listPeople({ seats, phase, queue }: Room, spectators: readonly Spectator[]): Listed[] {
  const between = phase === "lobby" || phase === "over";
  const queued = (queue ?? []).map(({ player, name, alias, away }, index) => ({
    player,
    alias,
    name: isolate(name),
    state: say.inQueue({ place: index + 1 }),
    canHost: !away,
    removable: true,
    unseat: say.unqueue,
  }));
  const watching = spectators
    .filter(({ player }) => !queued.some((it) => it.player === player))
    .map(({ player, name, alias, caster, watch_only }) => ({
      player,
      alias,
      caster,
      name: isolate(name),
      state: caster ? say.liveView : watch_only ? say.watchesOnly : say.watching,
      canHost: !watch_only,
      removable: true,
    }));
  // In an order of their own, so that no row moves from under a finger as the list is refreshed.
  const others = [...queued, ...watching.sort((a, b) => a.player.localeCompare(b.player))];
  // Someone who has left is still on the screen, and their name may need hiding.
  const seated = seats
    .filter((seat) => !seat.level && !others.some(({ player }) => player === seat.player))
    .map((seat) => ({
      player: seat.player,
      alias: seat.alias,
      name: racerName(seat),
      state: seat.left ? say.left : between ? say.seated : say.racing,
      canHost: !seat.bot && !seat.left,
      removable: between && !seat.left,
      unseat: between && !seat.left ? say.unseat : undefined,
    }));
  return [...seated, ...others];
}

/** The server lists this many at each of its processes. */
const MOST_LISTED = 50;

function People({ room }: RoomProps) {
  const { hosting } = useSession();
  const spectators = useSpectators();
  useReportable((spectators ?? []).map(({ player, name }) => ({ player, name })));
  const [heir, setHeir] = useState<Person | null>(null);
  const [removing, setRemoving] = useState<Person | null>(null);
  const people = listPeople(room, spectators ?? []).filter(({ player }) => player !== room.host);
  const unlisted =
    spectators && room.spectators > MOST_LISTED && room.spectators - spectators.length;
  const plain = room.kind === "plain";
  const toggleName = ({ player, alias }: Listed) => {
    // A spectator's name is in no `room`, so nothing else would bring the new one.
    if (hosting.ask({ type: "hide_name", player, hidden: !alias })) hosting.refresh("spectators");
  };
  return (
    <>
      <ul class="host-people" aria-label={say.people}>
        {people.map((person) => (
          <li key={person.player}>
            <p>
              <b>{withNames(person.name)}</b> <span class="aside">{person.state}</span>
            </p>
            <Button
              look="quiet square"
              icon="close"
              aria-label={t.host.remove({ name: person.name })}
              title={t.host.remove({ name: person.name })}
              disabled={!person.removable}
              onClick={() => setRemoving(person)}
            />
            <div class="host-actions">
              {plain && !room.made_up_names && (
                <Action
                  label={person.alias ? say.showName : say.hideName}
                  person={person}
                  onClick={() => toggleName(person)}
                />
              )}
              {person.canHost && (
                <Action label={say.makeHost} person={person} onClick={() => setHeir(person)} />
              )}
              {plain && person.unseat && (
                <Action
                  label={person.unseat}
                  person={person}
                  onClick={() => hosting.ask({ type: "unseat", player: person.player })}
                />
              )}
            </div>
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

function Action({ label, person, onClick }: { label: string; person: Person; onClick(): void }) {
  const name = say.actionOn({ action: label, name: person.name });
  return <Button label={label} aria-label={name} onClick={onClick} />;
}
