// The ways into a new plain room.
import type { BotLevel, ClientMessage, SettingsChange } from "../../protocol/index.ts";
import { type Entry, newRoom, READY } from "../../session/index.ts";
import { useSession } from "../../ui/index.ts";
import { PRESETS } from "./presets.tsx";

const create = (settings: SettingsChange, ...followUps: ClientMessage[]) =>
  newRoom("plain", { type: "create", settings }, ...followUps);

export const friendRace = () => create(PRESETS.classic);

// A newcomer starts with one of these two, so they keep the easy deal.
export const botRace = (level: BotLevel, deal: SettingsChange = {}) =>
  create({ ...deal, seats: 2 }, { type: "add_bot", level }, READY);
export const practice = (deal: SettingsChange = {}) => create({ ...deal, seats: 1 }, READY);

/** The props of a button that leaves any room for this one. */
export function useOpener(entry: Entry) {
  const { membership } = useSession();
  const onClick = () => {
    if (membership.room) membership.exit(true);
    membership.open(entry);
  };
  return { "aria-busy": membership.entry !== null, onClick };
}
