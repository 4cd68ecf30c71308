// Fetches the messages of the language in use.
import { setMessages } from "../text/index.ts";
import { HOME } from "./address.ts";

interface Language {
  /** What it calls itself. */
  name: string;
  locale: string;
  direction: "ltr" | "rtl";
  file: string;
}

/** Given by the build: each folder of text/languages/. */
declare const LANGUAGES: Record<string, Language> & { en: Language };

export async function loadLanguage(): Promise<void> {
  const { locale, file } = LANGUAGES.en;
  for (let tries = 0; ; tries++) {
    try {
      return setMessages(locale, await (await fetch(HOME + file)).json());
    } catch {
      await new Promise((again) => setTimeout(again, Math.min(tries * 100, 3_000)));
    }
  }
}
