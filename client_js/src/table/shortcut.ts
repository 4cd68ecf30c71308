type Press = Pick<KeyboardEvent, "key" | "code" | "shiftKey" | "ctrlKey" | "metaKey" | "altKey">;

/** Letters and marks of other scripts. An input method reports "Process" for every key. */
const NOT_LATIN = /^(?!\p{Script=Latin})[\p{L}\p{M}]+$|^Process$/u;

/**
 * The shortcut that a key press means on any layout, in lower case, or null if it is the browser's.
 * A Latin letter counts as printed, wherever it lies. Any other counts as its place does on QWERTY.
 */
export function shortcutOf(press: Press): string | null {
  const key = nameOf(press);
  // Some layouts need AltGr for a question mark, and Windows reports that as Ctrl and Alt.
  if (key === "?" && press.ctrlKey === press.altKey && !press.metaKey) return key;
  if (press.altKey) return null;
  if (press.ctrlKey || press.metaKey) return key === "z" && !press.shiftKey ? key : null;
  return key;
}

function nameOf({ key, code }: Press): string {
  if (key === "?" || key === "؟") return "?";
  if (/^\d$/.test(key)) return key;
  // On some layouts the digits need Shift, or are not the Western ones.
  const [, digit, letter] = /^(?:Digit(\d)|Key([A-Z]))$/.exec(code) ?? [];
  // Hebrew has an apostrophe at W, where Dvorak has a comma that must not count.
  const byPlace = NOT_LATIN.test(key) || (key === "'" && letter === "W");
  return (digit ?? (byPlace && letter ? letter : key)).toLowerCase();
}
