// The elements that a message may wrap around a part of itself.
import type { ComponentChildren } from "preact";
import type { Markup } from "../text/index.ts";

export const inBold: Markup = (part) => <b>{withNames(part)}</b>;

export function inSpan(look?: string): Markup {
  return (part) => <span class={look}>{part}</span>;
}

/** For a screen reader alone. */
export const unseen = inSpan("visually-hidden");

/** What `isolate` makes of a name. */
const NAME = /(\u2068[^\u2069]*\u2069)/;

/** A message with its names marked, so that a browser's translator leaves them as they are. */
export function withNames(message: string | undefined): ComponentChildren {
  return message
    ?.split(NAME)
    .map((part, index) => (index % 2 ? <bdi translate={false}>{part}</bdi> : part || null));
}
