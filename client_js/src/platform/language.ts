// Chooses the language, and fetches its messages.
import { batch, signal } from "@preact/signals";
import { type Compiled, firstOffered, setMessages } from "../text/index.ts";
import { HOME } from "./address.ts";
import { isKept, openedFromCache } from "./installed.ts";
import { browserStorage, tabStorage } from "./storage.ts";

interface Language {
  /** What it calls itself. */
  name: string;
  locale: string;
  direction: "ltr" | "rtl";
  /** The messages for `main`, and for each part that has some to itself. */
  files: Record<string, string>;
}

/** Given by the build: each folder of text/languages/. */
declare const LANGUAGES: Record<string, Language> & { en: Language };

export const languages = () => LANGUAGES;

/** The code of the language on show. */
export const language = signal("en");

const CHOSEN = "language";
const LINKED = "linked-language";
const PATIENCE_MS = 20_000;

const readers = new Set(["main"]);
const fetched = new Map<string, Compiled>();
let lastChange: Promise<unknown> = Promise.resolve();

async function messagesIn(file: string | undefined): Promise<Compiled | undefined> {
  if (file && !fetched.has(file)) {
    const answer = await fetch(HOME + file, { signal: AbortSignal.timeout(PATIENCE_MS) });
    if (!answer.ok) throw new Error(`${file} was not given.`);
    fetched.set(file, await answer.json());
  }
  return fetched.get(file ?? "");
}

/** One change at a time, so that a slow one cannot undo a later one. With no code, the same language. */
function show(wanted?: string): Promise<void> {
  const change = lastChange.then(async () => {
    const code = wanted ?? language.value;
    const { locale, direction, files } = LANGUAGES[code] ?? LANGUAGES.en;
    const messages = await Promise.all([...readers].map((it) => messagesIn(files[it])));
    Object.assign(document.documentElement, { lang: code, dir: direction });
    batch(() => {
      language.value = code;
      setMessages(locale, Object.assign({}, ...messages));
    });
  });
  lastChange = change.catch(() => {});
  return change;
}

/** A page that the server did not give can count only on the languages that were kept with it. */
async function withinReach(wanted: string): Promise<string> {
  if (!openedFromCache()) return wanted;
  for (const code of [wanted, "en", ...Object.keys(LANGUAGES)]) {
    if (await isKept(HOME + LANGUAGES[code]?.files.main)) return code;
  }
  return wanted;
}

/** Rejects if they cannot be fetched. */
export async function loadMessagesOf(part: string): Promise<void> {
  readers.add(part);
  if (LANGUAGES.en.files[part]) await show();
}

/** The language of the link, of the switch or of the browser. */
function preferred(): string {
  const tags = [tabStorage.get(LINKED), browserStorage.get(CHOSEN), ...navigator.languages];
  return firstOffered(tags, Object.keys(LANGUAGES)) ?? "en";
}

/** Takes up a choice that was made in another tab, or in the browser's settings. */
function followPreference(): void {
  if (preferred() !== language.value) show(preferred()).catch(() => {});
}

/** Shows the preferred language, or English if that cannot be fetched. */
export async function loadLanguage(): Promise<void> {
  const asked = new URLSearchParams(location.search).get("lang");
  const linked = firstOffered([asked], Object.keys(LANGUAGES));
  // The address loses its query as the page moves on, and a reload must not change the language.
  if (linked) tabStorage.set(LINKED, linked);
  for (const event of ["storage", "languagechange"]) addEventListener(event, followPreference);
  for (let tries = 0; ; tries++) {
    try {
      return await show(await withinReach(tries % 3 < 2 ? preferred() : "en"));
    } catch {
      await new Promise((again) => setTimeout(again, Math.min(tries * 100, 3_000)));
    }
  }
}

/** A person's choice, which is remembered. Rejects, and changes nothing, if it cannot be fetched. */
export async function chooseLanguage(code: string): Promise<void> {
  await show(code);
  browserStorage.set(CHOSEN, code);
  tabStorage.remove(LINKED);
  const address = new URL(location.href);
  if (!address.searchParams.has("lang")) return;
  address.searchParams.delete("lang");
  history.replaceState(history.state, "", address);
}
