import { useState } from "preact/hooks";
import { browserStorage } from "../platform/storage.ts";

type Preference = "muted" | "four-colour" | "taught";

export const prefers = (name: Preference): boolean => browserStorage.get(name) === "yes";

export function usePreference(name: Preference): [boolean, (on: boolean) => void] {
  const [on, setOn] = useState(() => prefers(name));
  const change = (next: boolean) => {
    browserStorage.set(name, next ? "yes" : "no");
    applySuitColours();
    setOn(next);
  };
  return [on, change];
}

/** Set on the page, so that every table on it shows the same colours. */
export function applySuitColours(): void {
  document.documentElement.classList.toggle("four-colour", prefers("four-colour"));
}
