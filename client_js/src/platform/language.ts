// Chooses the language, and fetches its messages.
import { signal } from "@preact/signals";
import { type Compiled, setMessages } from "../text/index.ts";
import { HOME } from "./address.ts";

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

/** The code of the language on show. */
export const language = signal("en");

const readers = new Set(["main"]);
const fetched = new Map<string, Compiled>();

async function messagesIn(file: string | undefined): Promise<Compiled | undefined> {
  if (file && !fetched.has(file)) {
    const answer = await fetch(HOME + file);
    if (!answer.ok) throw new Error(`${file} was not given.`);
    fetched.set(file, await answer.json());
  }
  return fetched.get(file ?? "");
}

async function show(code: string): Promise<void> {
  const { locale, files } = LANGUAGES[code] ?? LANGUAGES.en;
  const messages = await Promise.all([...readers].map((it) => messagesIn(files[it])));
  setMessages(locale, Object.assign({}, ...messages));
}

/** Rejects if they cannot be fetched. */
export function loadMessagesOf(part: string): Promise<void> {
  readers.add(part);
  return show(language.value);
}

export async function loadLanguage(): Promise<void> {
  for (let tries = 0; ; tries++) {
    try {
      return await show("en");
    } catch {
      await new Promise((again) => setTimeout(again, Math.min(tries * 100, 3_000)));
    }
  }
}
