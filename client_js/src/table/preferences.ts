import { recall, remember } from "../platform/storage.ts";

export type Preference = "muted" | "four-colour" | "taught";

export const prefers = (name: Preference): boolean => recall(name) === "yes";

export function prefer(name: Preference, on: boolean): void {
  remember(name, on ? "yes" : "no");
  applySuitColours();
}

/** Set on the page, so that every table on it shows the same colours. */
export function applySuitColours(): void {
  document.documentElement.classList.toggle("four-colour", prefers("four-colour"));
}
