// Writes the types of the English messages, so that the compiler checks every name and parameter.
import { writeFileSync } from "node:fs";
import { parse } from "@formatjs/icu-messageformat-parser";
import { isGroup, parametersOf, readLanguage } from "./catalogue.js";

const TYPES = {
  text: "string",
  number: "number",
  date: "number | Date",
  tag: "(part: string) => VNode",
  "other|true": "boolean",
};

const oneOf = (cases) => cases.replace(/[^|]+/g, '"$&"');

function typeOf(entry, indent) {
  if (isGroup(entry)) {
    const inner = `${indent}  `;
    const lines = Object.entries(entry).map(([name, it]) => {
      const words = isGroup(it) ? "" : `${inner}/** ${it.replaceAll("*/", "* /")} */\n`;
      return `${words}${inner}readonly ${JSON.stringify(name)}: ${typeOf(it, inner)};\n`;
    });
    return `{\n${lines.join("")}${indent}}`;
  }
  const parameters = parametersOf(parse(entry));
  if (parameters.length === 0) return "string";
  const values = parameters.map(({ name, kind }) => `${name}: ${TYPES[kind] ?? oneOf(kind)}`);
  const result = parameters.some(({ kind }) => kind === "tag") ? "ComponentChildren" : "string";
  return `(values: { ${values.join("; ")} }) => ${result}`;
}

writeFileSync(
  new URL("../src/text/sections.generated.ts", import.meta.url),
  `// Written by scripts/message-types.js from languages/en/, whenever the types are checked.
import type { ComponentChildren, VNode } from "preact";

export interface Sections ${typeOf(readLanguage("en").sections, "")}
`,
);
