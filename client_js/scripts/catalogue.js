// Reads the languages in src/text/languages/: a folder each, of JSON files of ICU messages.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse, TYPE } from "@formatjs/icu-messageformat-parser";

export const LANGUAGES = fileURLToPath(new URL("../src/text/languages/", import.meta.url));

/** The folders' names. English comes first, since the others are compared with it. */
export function languageCodes(folder = LANGUAGES) {
  const found = readdirSync(folder, { withFileTypes: true }).filter((it) => it.isDirectory());
  return [...new Set(["en", ...found.map(({ name }) => name).sort()])];
}

/** `about` is language.json. `sections` holds each other file, under its path without `.json`. */
export function readLanguage(code, folder = LANGUAGES) {
  const files = readdirSync(join(folder, code), { recursive: true })
    .filter((path) => path.endsWith(".json"))
    .map((path) => path.replaceAll("\\", "/"))
    .sort()
    .map((path) => {
      try {
        return [path.slice(0, -5), JSON.parse(readFileSync(join(folder, code, path), "utf8"))];
      } catch (error) {
        throw new Error(`${code}/${path}: ${error.message}`);
      }
    });
  const { language: about = {}, ...sections } = Object.fromEntries(files);
  return { code, about, sections };
}

export const isGroup = (entry) => entry?.constructor === Object;

/** Every message, under a name such as `race.json: titles.lobby`. */
export function flatten(sections) {
  const within = (entry, path) =>
    isGroup(entry)
      ? Object.entries(entry).flatMap(([name, inner]) => within(inner, [...path, name]))
      : [[`${path[0]}.json: ${path.slice(1).join(".")}`, entry]];
  return new Map(within(sections, []));
}

/** The elements of a parsed message, those in its branches and tags included. */
export function elementsOf(parsed) {
  return parsed.flatMap((element) => [
    element,
    ...elementsOf(element.children ?? []),
    ...Object.values(element.options ?? {}).flatMap(({ value }) => elementsOf(value)),
  ]);
}

const KINDS = {
  [TYPE.argument]: "text",
  [TYPE.number]: "number",
  [TYPE.plural]: "number",
  [TYPE.date]: "date",
  [TYPE.time]: "date",
  [TYPE.tag]: "tag",
};

/** Each use of a parameter, as its name and kind. A `select` has its cases for a kind: `other|true`. */
export function parametersOf(parsed) {
  const uses = elementsOf(parsed).flatMap(({ type, value, options }) => {
    const kind = type === TYPE.select ? Object.keys(options).sort().join("|") : KINDS[type];
    return kind ? [[`${value} ${kind}`, { name: value, kind }]] : [];
  });
  return [...new Map(uses).values()];
}

/** What the page loads. English fills any gap, so that a translation can be tried as it is written. */
export function compile(english, translated) {
  if (isGroup(english)) {
    const names = Object.keys(english);
    return Object.fromEntries(names.map((it) => [it, compile(english[it], translated?.[it])]));
  }
  const given = namesIn(english);
  // A translation of an older sentence may ask for a parameter that the code no longer gives.
  const usable =
    typeof translated === "string" && namesIn(translated).every((it) => given.includes(it));
  const parsed = parse(usable ? translated : english);
  return given.length === 0 ? parsed.map(({ value }) => value).join("") : shorten(parsed);
}

const namesIn = (message) => parametersOf(parse(message)).map(({ name }) => name);

/** Leaves out what FormatJS takes by default, and writes plain text as a string. */
function shorten(parsed) {
  return parsed.map(({ type, value, style, offset, pluralType, options, children }) => {
    if (type === TYPE.literal) return value;
    const branches = Object.entries(options ?? {}).map(([name, it]) => [name, shorten(it.value)]);
    return {
      type,
      value,
      ...(style && { style }),
      ...(offset && { offset }),
      ...(pluralType === "ordinal" && { pluralType }),
      ...(options && { options: Object.fromEntries(branches) }),
      ...(children && { children: shorten(children) }),
    };
  });
}
