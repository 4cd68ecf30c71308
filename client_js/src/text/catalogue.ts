// The messages of the language in use. Whatever reads one is drawn again when the language changes.
import { signal } from "@preact/signals";
import { IntlMessageFormat } from "intl-messageformat";
import type { VNode } from "preact";
import type { Sections } from "./sections.generated.ts";

/** Wraps the part of a message that is inside a tag. */
export type Markup = (part: string) => VNode;

type Parsed = Exclude<ConstructorParameters<typeof IntlMessageFormat>[0], string>;

/** Messages as the build writes them: plain text, or parsed where there are parameters. */
export interface Compiled {
  [name: string]: string | Parsed | Compiled;
}

const current = signal<{ locale: string; sections: Sections } | null>(null);

function inUse() {
  if (!current.value) throw new Error("A message was read before any language had loaded.");
  return current.value;
}

/** The locale that `Intl` is given. */
export const locale = (): string => inUse().locale;

export function setMessages(locale: string, compiled: Compiled): void {
  current.value = { locale, sections: callable(compiled, locale) as Sections };
}

function callable(entry: Compiled[string], locale: string): unknown {
  if (typeof entry === "string") return entry;
  if (!Array.isArray(entry)) {
    const entries = Object.entries(entry).map(([name, inner]) => [name, callable(inner, locale)]);
    return Object.fromEntries(entries);
  }
  let message: IntlMessageFormat | undefined;
  return (values: Record<string, string | Markup>) => {
    message ??= new IntlMessageFormat(entry, locale);
    const given = Object.entries(values).map(([name, value]) => [
      name,
      typeof value === "function" ? (parts: unknown[]) => value(parts.join("")) : value,
    ]);
    return message.format<VNode>(Object.fromEntries(given));
  };
}

function lookingUp<Messages extends object>(find: (name: string) => unknown): Messages {
  return new Proxy({} as Messages, { get: (_, name: string) => find(name) });
}

/** One file's messages. Unlike `t.pages`, `section("pages")` may be kept in a constant. */
export function section<Name extends keyof Sections>(name: Name): Sections[Name] {
  return lookingUp((message) => Reflect.get(inUse().sections[name], message));
}

/** The core's messages: those of common.json, and each other file's under its name. */
export const t: Sections["common"] & Omit<Sections, `modes/${string}` | "common"> = lookingUp(
  (name) => {
    const { sections } = inUse();
    return Reflect.get(sections, name) ?? Reflect.get(sections.common, name);
  },
);

/** For a name that comes from outside, such as a newer server's, and may have no message. */
export function lookUp<Group extends object>(group: Group, name: string | null | undefined) {
  return name && Object.hasOwn(group, name) ? group[name as keyof Group] : undefined;
}
