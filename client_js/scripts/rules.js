// The rules that check.js applies to one file. Paths are relative to src/.
import { posix } from "node:path";
import { parse } from "acorn";
import { ancestor } from "acorn-walk";
import { transformSync } from "esbuild";

/** From the bottom up. A layer may import only those before it. */
const LAYERS = [
  "protocol",
  "text",
  "platform",
  "rules",
  "net",
  "play",
  "session",
  "ui",
  "table",
  "practice",
  "review",
  "race",
  "pages",
  "modes",
  "app",
  "main.tsx",
];

export function layerFaults(path, source, allPaths) {
  const [layer, folder] = path.split("/");
  if (!LAYERS.includes(layer)) return [`${layer} is not a layer`];
  const imports = source.matchAll(/(?:from |import[ (])"(\.[^"]+)"/g);
  return [...imports].flatMap(([, relative]) => {
    const target = posix.join(posix.dirname(path), relative);
    const [other, otherFolder] = target.split("/");
    const fault = (why) => `imports ${target}, but ${why}`;
    const ofAMode = other === "modes" || target.startsWith("text/modes/");
    const inCore = layer !== "modes" && layer !== "main.tsx" && !path.startsWith("text/modes/");
    if (ofAMode && inCore) return fault("the core knows no mode");
    if (other === "modes" && layer === "modes" && folder !== "index.ts") {
      return [folder, "plain"].includes(otherFolder) ? [] : fault("modes share only plain");
    }
    if (other === layer) return [];
    if (LAYERS.indexOf(other) > LAYERS.indexOf(layer)) return fault(`${other} is above ${layer}`);
    if (other === "session" && layer === "table") return fault("the table has no session");
    const index = `${other}/index.ts`;
    const direct = ofAMode || target.endsWith(".css") || !allPaths.includes(index);
    return direct || target === index ? [] : fault(`${other} is imported through ${index}`);
  });
}

/** Props that a person reads or hears. */
const READ = /^(children|label|title|text|placeholder|alt|aria-(label|valuetext|description))$/;
/** A capitalised word that stands alone or starts a phrase, or words that end a sentence. */
const PROSE = /(^|\s)[A-Z][a-z']+($|[\s.,:!?…])|[a-z] [a-z]+[.!?…]$/;
const KEY_NAMES = ["Enter", "Escape", "Esc", "← → Enter"];

/** Whether the string is itself the value of a prop in `READ`, or a branch or a part of that. */
function isRead(ancestors) {
  const through = /^(Template|Conditional|Logical|Array)|^Literal$/;
  const owner = ancestors.findLast(({ type }) => !through.test(type));
  return owner.type === "Property" && READ.test(owner.key.name ?? owner.key.value);
}

export function textFaults(path, source) {
  if (path.startsWith("text/")) return [];
  const options = { loader: posix.extname(path).slice(1), jsx: "automatic", target: "es2022" };
  // Acorn cannot read decorators, and lowering them would add strings of esbuild's own.
  const { code } = transformSync(source.replaceAll(/@\w+ (private )?accessor /g, ""), options);
  const faults = [...source.matchAll(/\b(refusal|message)\??\.message\b/g)].map(
    ([read]) => `${read} is always English: show refusalText(…) instead`,
  );
  const check = (words, ancestors) => {
    // An exception is for a programmer.
    if (typeof words !== "string" || KEY_NAMES.includes(words)) return;
    if (ancestors.some(({ callee }) => /Error$/.test(callee?.name))) return;
    if (PROSE.test(words) || (/\p{L}{2}/u.test(words) && isRead(ancestors))) {
      faults.push(`"${words}" belongs in text/`);
    }
  };
  ancestor(parse(code, { ecmaVersion: "latest", sourceType: "module" }), {
    Literal: (node, _, ancestors) => check(node.value, ancestors),
    TemplateElement: (node, _, ancestors) => check(node.value.cooked, ancestors),
  });
  return faults;
}
