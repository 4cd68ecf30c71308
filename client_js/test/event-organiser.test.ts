import "./page.ts";
import assert from "node:assert/strict";
import { test } from "node:test";
import { RowFeed } from "../src/modes/event/api.ts";
import {
  changesTo,
  draftOf,
  FIRST_DRAFT,
  faultsOf,
  localTime,
  PRESETS,
  settingsOf,
  withPreset,
} from "../src/modes/event/organiser/draft.ts";
import { matching } from "../src/modes/event/organiser/entrants.tsx";
import { keepOwnEvent, ownEvents } from "../src/modes/event/organiser/own-events.ts";
import { earlierIndexes } from "../src/modes/event/projector/ladder.tsx";
import { namesShown } from "../src/modes/event/projector/names.tsx";
import { podiumSteps, winsTie } from "../src/modes/event/standings/rows.ts";

process.env.TZ = "Asia/Kolkata";

const DAY_MS = 24 * 3_600_000;
const NOW = Date.UTC(2027, 0, 15, 12);
const draft = (changes = {}) => ({ ...FIRST_DRAFT, ...changes });
const at = (time: number) => ({ scheduled: true, start: localTime(time) });

test("a preset is valid, and keeps what was typed", () => {
  const typed = draft({ name: "9B", public: true, deal: "custom", seeds: "a", ...at(NOW) });
  for (const preset of Object.keys(PRESETS)) {
    assert.deepEqual(faultsOf(withPreset(draft(), preset), NOW), {});
    assert.deepEqual(withPreset(typed, preset), { ...typed, ...PRESETS[preset], deal: "custom" });
  }
});

test("a draft is tidied into settings, with its start in this device's time zone", () => {
  const typed = draft({ name: " Year  9 ", deal: "custom", seeds: " a b \r\n\nc\n", ...at(NOW) });
  assert.equal(typed.start, "2027-01-15T17:30");
  const { name, seeds, starts_at } = settingsOf(typed);
  assert.deepEqual([name, seeds, starts_at], ["Year 9", ["a b", "c"], NOW]);
  const unused = settingsOf({ ...typed, deal: "hard", scheduled: false });
  assert.deepEqual([unused.difficulty, unused.seeds, unused.starts_at], ["hard", null, null]);
});

test("each fault is put to its field", () => {
  const cases = [
    [{ name: "🦊".repeat(60) }, {}],
    [{ name: "x".repeat(61) }, { name: /at most 60/ }],
    [{ format: "knockout", rounds: 1 }, { rounds: /at least 2/ }],
    [{ scheduled: true }, { start: /Choose a date/ }],
    [at(NOW - 60_000), { start: /has passed/ }],
    [at(NOW + 30 * DAY_MS), {}],
    [at(NOW + 31 * DAY_MS), { start: /30 days/ }],
    [{ deal: "custom", seeds: "a" }, { seeds: /3 rounds and 1 seed\./ }],
    [{ deal: "custom", seeds: `a\n${"b".repeat(65)}\nc` }, { seeds: /round 2 is too long/ }],
  ];
  for (const [changes, wanted] of cases) {
    const faults = faultsOf(draft(changes), NOW);
    assert.deepEqual(Object.keys(faults), Object.keys(wanted));
    for (const field of Object.keys(wanted)) assert.match(faults[field], wanted[field]);
  }
});

test("a change sends only itself, and leaves secret seeds and an overdue start alone", () => {
  const { seeds: _, ...settings } = settingsOf(draft(at(NOW - DAY_MS)));
  const saved = draftOf({ settings, custom: true });
  const renamed = { ...saved, name: "Cup" };
  assert.deepEqual(faultsOf(renamed, NOW, saved), {});
  assert.deepEqual(changesTo(saved, renamed), { name: "Cup" });
  assert.deepEqual(changesTo(saved, { ...saved, deal: "easy" }), { seeds: null });
  assert.match(faultsOf({ ...saved, rounds: 4 }, NOW, saved).seeds, /4 rounds and 3 seeds/);
});

test("a search ignores case and accents, and looks at both names", () => {
  const rows = [{ name: "Zoë" }, { name: "Ruby Owl", own_name: "ZOE B" }, { name: "山田" }];
  assert.deepEqual(matching(rows, " zoe"), rows.slice(0, 2));
  assert.deepEqual(matching(rows, "田"), rows.slice(2));
});

test("an organiser's events are kept, the latest first, until a week after they start", () => {
  const storage = new Map([["organised", "{"]]);
  const keep = (code: string, starts_at = null) =>
    keepOwnEvent(storage, { code, settings: { name: code, starts_at } }, NOW);
  const codes = (days: number) => ownEvents(storage, NOW + days * DAY_MS).map(({ code }) => code);
  keep("A");
  keep("B", NOW + 20 * DAY_MS);
  keep("A");
  assert.deepEqual([codes(6), codes(26), codes(28)], [["A", "B"], ["B"], []]);
});

test("a wall shows a whole class, and only the newest of a crowd", () => {
  const crowd = Array.from({ length: 300 }, (_, index) => index);
  assert.equal(namesShown(crowd.slice(0, 48), "last").length, 48);
  assert.deepEqual(namesShown(crowd, "last"), crowd.slice(-24));
});

test("rows slide from where they stood, and from below if that was off the wall", () => {
  const rows = [40, 1, null, 1].map((previous_place, player) => ({ player, previous_place }));
  const indexes = earlierIndexes(rows);
  assert.deepEqual(
    rows.map(({ player }) => indexes.get(player)),
    [10, 0, 10, 1],
  );
});

test("a tie shares a step of the podium, where nobody stands without having raced", () => {
  const rows = [1, 1, 3].map((place) => ({ place, rounds: [place === 1 ? {} : null] }));
  assert.deepEqual(podiumSteps(rows), [{ place: 1, rows: rows.slice(0, 2) }]);
});

test("only a row above another with as many points has won a tie", () => {
  const rows = [1, 2, 3, 3].map((place) => ({ place, points: place < 3 ? 68 : 66 }));
  assert.deepEqual(
    rows.map((row) => winsTie(row, rows)),
    [true, false, false, false],
  );
});

test("rows are fetched once for many changes, again after a failure, and never for a lost event", async (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const answers = [{ revision: "1" }, "unreachable", { revision: "3" }, "missing"];
  const fetch = context.mock.fn(async () => answers.shift());
  const feed = new RowFeed(fetch, () => {});
  const callsAfter = async (ms: number) => {
    await new Promise(setImmediate);
    context.mock.timers.tick(ms);
    return fetch.mock.callCount();
  };
  for (const revision of ["1", "2", "3"]) feed.want("path", revision);
  const calls = [];
  for (const ms of [999, 1, 2_999, 1, 60_000]) calls.push(await callsAfter(ms));
  feed.want("path", "4");
  calls.push(await callsAfter(60_000));
  assert.deepEqual(calls, [1, 2, 2, 3, 3, 4]);
});
