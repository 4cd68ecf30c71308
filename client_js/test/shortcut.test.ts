import assert from "node:assert/strict";
import { test } from "node:test";
import { shortcutOf } from "../src/table/shortcut.ts";

const PLAIN = { shiftKey: false, ctrlKey: false, metaKey: false, altKey: false };
const press = (key, code, held = {}) => shortcutOf({ key, code, ...PLAIN, ...held });

test("on a layout with no Latin letters, a shortcut is known by its place", () => {
  const layouts = {
    russian: "в г ц к а р и я",
    greek: "δ θ ς ρ φ η β ζ",
    arabic: "ي ع ص ق ب ا لا ئ",
    hebrew: "ג ו ' ר כ י נ ז",
    hindi: "् ह ै ी ि प व ॆ",
    korean: "ㅇ ㅕ ㅈ ㄱ ㄹ ㅗ ㅠ ㅋ",
    inputMethod: "Process ".repeat(8).trim(),
  };
  for (const [layout, keys] of Object.entries(layouts)) {
    const meant = keys.split(" ").map((key, index) => press(key, `Key${"DUWRFHBZ"[index]}`));
    assert.equal(meant.join(""), "duwrfhbz", layout);
  }
  assert.equal(press("я", "KeyZ", { ctrlKey: true }), "z");
  assert.equal(press("؟", "Slash", { shiftKey: true }), "?");
  assert.equal(press("٢", "Digit2"), "2");
});

test("on a Latin layout, what is printed on the key wins over its place", () => {
  assert.equal(press("z", "KeyW"), "z");
  assert.equal(press("W", "KeyZ"), "w");
  assert.equal(press("e", "KeyD"), "e");
  assert.equal(press(",", "KeyW"), ",");
  assert.equal(press("à", "KeyZ"), "à");
  assert.equal(press("é", "Digit2"), "2");
  assert.equal(press("1", "Digit5", { shiftKey: true }), "1");
  assert.equal(press("?", "KeyW", { ctrlKey: true, altKey: true }), "?");
});

test("the browser keeps its own shortcuts", () => {
  assert.equal(press("к", "KeyR", { ctrlKey: true }), null);
  assert.equal(press("w", "KeyZ", { metaKey: true }), null);
  assert.equal(press("Z", "KeyZ", { ctrlKey: true, shiftKey: true }), null);
  assert.equal(press("ArrowLeft", "ArrowLeft", { altKey: true }), null);
});
