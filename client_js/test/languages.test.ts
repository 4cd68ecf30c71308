import assert from "node:assert/strict";
import { test } from "node:test";
// @ts-expect-error The build's scripts have no types.
import { compile } from "../scripts/catalogue.js";
// @ts-expect-error The build's scripts have no types.
import { languageFaults } from "../scripts/language-rules.js";
import { firstOffered } from "../src/text/index.ts";

const ENGLISH = "{name} has {cards, plural, one {# card} other {# cards}}";

function faults(locale: string, race: object): string[] {
  const about = { name: "A language", locale, direction: "ltr" };
  return languageFaults(
    { code: locale, about, sections: { race } },
    { sections: { race: { has: ENGLISH } } },
  );
}

test("a missing, stray or malformed message is a fault", () => {
  const has = "{name} hat {cards, plural, one {# Karte} other {# Karten}}";
  assert.deepEqual(faults("de", { has }), []);
  const cases: [object, RegExp][] = [
    [{}, /has is missing/],
    [{ has, had: "Hatte" }, /had is not a message in English/],
    [{ has: " " }, /has no text/],
    [{ has: has.slice(0, -1) }, /is not ICU/],
    [{ has: has.replace("{name}", "Er") }, /lacks \{name\}/],
    [{ has: `${has} {time}` }, /has \{time\}/],
  ];
  for (const [race, fault] of cases) assert.match(faults("de", race).join(), fault);
});

test("a plural needs the forms of its own language", () => {
  assert.deepEqual(
    faults("ar", { has: ENGLISH }).map((fault) => /lacks "(\w+)"/.exec(fault)?.[1]),
    ["zero", "two", "few", "many"],
  );
  assert.match(faults("ja", { has: ENGLISH }).join(), /never uses "one"/);
});

test("English stands in for a message that is missing or out of date", () => {
  const english = { go: "Go", stop: "Stop", wait: "Wait" };
  const built = compile(english, { go: "Los", wait: "Warte {time}" });
  assert.deepEqual(built, { go: "Los", stop: "Stop", wait: "Wait" });
});

test("the first language on offer is chosen, with or without its region", () => {
  const codes = ["en", "de", "pt", "pt-PT"];
  assert.equal(firstOffered([null, "fi", "de-AT", "en"], codes), "de");
  assert.equal(firstOffered(["pt_pt"], codes), "pt-PT");
  assert.equal(firstOffered(["pt-BR"], codes), "pt");
  assert.equal(firstOffered(["constructor", ""], codes), undefined);
});
