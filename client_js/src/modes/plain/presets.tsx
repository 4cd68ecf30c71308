import type { Room, Settings } from "../../protocol/index.ts";
import { say } from "../../text/modes/plain.ts";
import { type RoomProps, useSession } from "../../ui/index.ts";

/** A preset leaves the other settings, such as the game, as they are. */
export const PRESETS = {
  classic: { seats: 2, seconds: 600, difficulty: "tricky" },
  short: { seats: 2, seconds: 180, difficulty: "easy" },
  group: { seats: 8, seconds: 300, difficulty: "easy" },
} satisfies Record<string, Partial<Settings>>;

type Name = keyof typeof PRESETS;
const NAMES = Object.keys(PRESETS) as Name[];

/** Nobody loses their seat to a preset. */
function settingsOf(name: Name, room: Room) {
  const seated = room.seats.filter((seat) => !seat.left).length;
  return { ...PRESETS[name], seats: Math.max(PRESETS[name].seats, seated) };
}

export function presetOf(room: Room): Name | undefined {
  if (room.custom && room.phase === "lobby") return undefined;
  const isSet = ([setting, value]: [string, unknown]) =>
    room.settings[setting as keyof Settings] === value;
  return NAMES.find((name) => Object.entries(settingsOf(name, room)).every(isSet));
}

export function Presets({ room }: RoomProps) {
  const { requests } = useSession();
  const chosen = presetOf(room);
  const choose = (name: Name) => {
    // Any change of settings makes everyone unready.
    if (name === chosen) return;
    requests.send({ type: "configure", settings: { ...settingsOf(name, room), seed: null } });
  };
  return (
    <div class="presets">
      {NAMES.map((name) => (
        <button
          key={name}
          type="button"
          class="button option"
          aria-pressed={name === chosen}
          onClick={() => choose(name)}
        >
          {say.presets[name].name} <span class="aside">{say.presets[name].about}</span>
        </button>
      ))}
    </div>
  );
}
