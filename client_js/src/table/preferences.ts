import { signal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { browserStorage } from "../platform/storage.ts";
import { SIDES, type Side } from "./sides.ts";

export type Preference = "muted" | "four-colour" | "taught" | "auto-up";

export const prefers = (name: Preference): boolean => browserStorage.get(name) === "yes";

/** Goes up with each change, so that whatever shows a preference is drawn again. */
const changes = signal(0);

function changed(): void {
  applySuitColours();
  changes.value++;
}

/** A value in storage, which follows a change made in another tab. */
function useStored(key: string): [string | null, (value: string) => void] {
  // The page keeps one such listener, however often it is added.
  useLayoutEffect(() => addEventListener("storage", changed), []);
  const change = (next: string) => {
    browserStorage.set(key, next);
    changed();
  };
  return [useMemo(() => browserStorage.get(key), [key, changes.value]), change];
}

export function usePreference(name: Preference): [boolean, (on: boolean) => void] {
  const [value, change] = useStored(name);
  return [value === "yes", (on) => change(on ? "yes" : "no")];
}

export function useSide(): [Side, (side: Side) => void] {
  const [value, change] = useStored("hand");
  return [SIDES.find((side) => side === value) ?? "standard", change];
}

/** Set on the page, so that every table on it shows the same colours. */
export function applySuitColours(): void {
  document.documentElement.classList.toggle("four-colour", prefers("four-colour"));
}
