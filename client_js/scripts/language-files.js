// Builds each language's messages into files of its own, so that a page fetches only one language.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { compile, languageCodes, readLanguage } from "./catalogue.js";

/**
 * Returns the files, and the `languages` that tell the page of them. `scripts` holds the code of
 * `main` and of each part: messages that only one part reads are fetched with that part.
 */
export function buildLanguages(assets, scripts) {
  const english = readLanguage("en");
  const files = [];
  const languages = {};
  for (const { code, about, sections } of languageCodes().map((it) => readLanguage(it))) {
    const compiled = compile(english.sections, sections);
    // In English, a refusal is shown in the server's own words.
    if (code === "en") compiled.refusals = {};
    const byReader = {};
    for (const [name, messages] of Object.entries(compiled)) {
      const reader = readerOf(name, scripts);
      byReader[reader] = { ...byReader[reader], [name]: messages };
    }
    const hash = createHash("sha256").update(JSON.stringify(byReader)).digest("hex").slice(0, 8);
    languages[code] = { ...about, files: {} };
    for (const [reader, messages] of Object.entries(byReader)) {
      const name = `text-${code}-${reader}-${hash}.json`;
      files.push({ path: join(assets, name), contents: JSON.stringify(messages) });
      languages[code].files[reader] = `assets/${name}`;
    }
  }
  return { files, languages };
}

/** A file in a folder is not in `t`, so whatever reads it names it: `section("modes/daily")`. */
function readerOf(section, scripts) {
  const readers = Object.keys(scripts).filter((it) => scripts[it].includes(`"${section}"`));
  return section.includes("/") && readers.length === 1 ? readers[0] : "main";
}
