// Builds each language's messages into a file of its own, so that a page fetches only one.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { compile, languageCodes, readLanguage } from "./catalogue.js";

/** Returns the files, and the `languages` that tell the page of them. */
export function buildLanguages(assets) {
  const english = readLanguage("en");
  const files = [];
  const languages = {};
  for (const { code, about, sections } of languageCodes().map((it) => readLanguage(it))) {
    const contents = JSON.stringify(compile(english.sections, sections));
    const name = `text-${code}-${createHash("sha256").update(contents).digest("hex").slice(0, 8)}.json`;
    files.push({ path: join(assets, name), contents });
    languages[code] = { ...about, file: `assets/${name}` };
  }
  return { files, languages };
}
