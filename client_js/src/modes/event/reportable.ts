import { useReportable } from "../../ui/index.ts";

type Named = { code: string; settings: { name: string } };

/** Offers an event's name for reporting, and the names that these entrants have in it. */
export function useReportableEvent(
  { code: event, settings }: Named,
  entrants: readonly { player: string; name: string }[] = [],
): void {
  const people = entrants.map(({ player, name }) => ({ player, name, event }));
  useReportable([{ name: settings.name, event }, ...people]);
}
