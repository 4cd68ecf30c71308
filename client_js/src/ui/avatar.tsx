import { HOME } from "../platform/address.ts";
import type { Room, Seat } from "../protocol/index.ts";
import { t } from "../text/index.ts";
import { Icon } from "./icon.tsx";

/** The class that gives a racer their colour of the rainbow, the same on every screen. */
export function hueOf(seat: Seat, room: Room): string {
  return `hue-${room.seats.findIndex(({ player }) => player === seat.player) % 8}`;
}

type Face = Pick<Seat, "name" | "bot"> & { ghost?: boolean };

export function Avatar({ seat: { name, bot, ghost } }: { seat: Face }) {
  if (bot || ghost) {
    return (
      <span class="avatar">
        <Icon name={ghost ? "ghost" : "bot"} />
      </span>
    );
  }
  const [initial] = name.match(/[\p{L}\p{N}\p{Extended_Pictographic}]/u) ?? ["?"];
  return <span class="avatar" data-initial={initial.toUpperCase()} aria-hidden="true" />;
}

/**
 * A name as text, cut short if need be. A bot or a ghost is never shown without its label.
 * A `linked` name opens its profile in a new tab, which costs nobody their seat. A made-up one
 * does not, since the profile has the name that it hides.
 */
export function SeatName({ seat, linked = false }: { seat: Seat; linked?: boolean }) {
  const kind = seat.ghost ? t.ghost : t.bot;
  const profile = `${HOME}player/${encodeURIComponent(seat.player)}`;
  return (
    <>
      {linked && !seat.level && !seat.alias ? (
        <a class="name" dir="auto" href={profile} target="_blank" rel="noopener">
          <bdi translate={false}>{seat.name}</bdi>
        </a>
      ) : (
        <bdi class="name" translate={false}>
          {seat.name}
        </bdi>
      )}
      {seat.bot && <span class="tag unreal">{seat.recorded ? t.recording : kind}</span>}
    </>
  );
}
