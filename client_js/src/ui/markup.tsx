// The elements that a message may wrap around a part of itself.
import type { Markup } from "../text/index.ts";

export const inBold: Markup = (part) => <b>{part}</b>;

export function inSpan(look?: string): Markup {
  return (part) => <span class={look}>{part}</span>;
}
