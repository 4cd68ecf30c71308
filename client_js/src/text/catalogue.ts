// The messages of the language in use. Whatever reads one is drawn again when the language changes.
import { signal } from "@preact/signals";
import { IntlMessageFormat } from "intl-messageformat";
import type { VNode } from "preact";
import type { Sections } from "./sections.generated.ts";

/** Wraps the part of a message that is inside a tag. */
export type Markup = (part: string) => VNode;

type Parsed = Exclude<ConstructorParameters<typeof IntlMessageFormat>[0], string>;

/** A parsed message as scripts/catalogue.js shortens it. */
type Short = (string | { options?: Record<string, Short>; children?: Short })[];

const mapValues = <From, To>(record: Record<string, From>, change: (value: From) => To) =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));

const inFull = (message: Short): Parsed =>
  message.map((element) => {
    if (typeof element === "string") return { type: 0, value: element };
    const options = mapValues(element.options ?? {}, (branch) => ({ value: inFull(branch) }));
    return { ...element, options, children: inFull(element.children ?? []) };
  }) as Parsed;

/** Messages as the build writes them: plain text, or parsed where there are parameters. */
export interface Compiled {
  [name: string]: string | Short | Compiled;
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
  if (!Array.isArray(entry)) return mapValues(entry, (inner) => callable(inner, locale));
  let message: IntlMessageFormat | undefined;
  return (values: Record<string, string | Markup>) => {
    message ??= new IntlMessageFormat(inFull(entry), locale);
    const given = mapValues(values, (value) =>
      typeof value === "function" ? (parts: unknown[]) => value(parts.join("")) : value,
    );
    return message.format<VNode>(given);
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
export const t: Sections["common"] & Omit<Sections, `${string}/${string}` | "common"> = lookingUp(
  (name) => {
    const { sections } = inUse();
    return Reflect.get(sections, name) ?? Reflect.get(sections.common, name);
  },
);

/** For a name that comes from outside, such as a newer server's, and may have no message. */
export function lookUp<Group extends object>(group: Group, name: string | null | undefined) {
  return name && Object.hasOwn(group, name) ? group[name as keyof Group] : undefined;
}
