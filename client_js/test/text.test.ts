import "./page.ts";
import assert from "node:assert/strict";
import { test } from "node:test";
import type { DailyRow } from "../src/modes/daily/api.ts";
import { shareLine } from "../src/modes/daily/result.tsx";
import type { PastRace } from "../src/pages/api.ts";
import { howItWent } from "../src/pages/profile.tsx";
import { dayName, timeAgo, waitTime } from "../src/text/index.ts";
import { say as daily } from "../src/text/modes/daily.ts";

test("only a finish completes the shared rainbow", () => {
  const row = { place: 21, player: "p", name: "Ada", race: "secret" };
  const line = (run: Pick<DailyRow, "best" | "time_ms">) =>
    shareLine({ ...row, ...run }, { date: "2031-03-04", players: 40 }, "link");
  assert.equal(
    line({ best: 52, time_ms: 151_480 }),
    "Rainbow Race daily 2031-03-04 🟥🟧🟨🟩🟦🟪 Solved in 2:31.4, #21 of 40 link",
  );
  assert.equal(
    line({ best: 51, time_ms: null }),
    "Rainbow Race daily 2031-03-04 🟥🟧🟨🟩🟦⬜ 51/52 cards, #21 of 40 link",
  );
});

test("a past race is named for how it went", () => {
  const lost = { outcome: "finished", racers: 2, won: false, place: 2, time_ms: null };
  const cases: [Partial<PastRace>, string][] = [
    [{}, "Lost"],
    [{ won: true, place: 1 }, "Won"],
    [{ outcome: "draw", place: 1 }, "Drawn"],
    [{ outcome: "draw", racers: 4, place: 3 }, "3rd of 4"],
    [{ outcome: "called_off", place: null }, "Called off"],
    [{ racers: 1, time_ms: 9 }, "Solved"],
    [{ racers: 1, outcome: "none" }, "Unfinished"],
  ];
  for (const [change, words] of cases) {
    assert.equal(howItWent({ ...lost, ...change } as PastRace), words);
  }
});

test("times change their unit at the boundary", () => {
  assert.deepEqual([-5, 60_000, 3_600_000, 172_800_000].map(timeAgo), [
    "just now",
    "1 min ago",
    "1 hour ago",
    "2 days ago",
  ]);
  assert.deepEqual(
    [59, 3_599, 3_600].map((seconds) => daily.nextDeal({ wait: waitTime(seconds) })),
    ["Next deal in 59 s", "Next deal in 59 min", "Next deal in 1 h 0 min"],
  );
});

test("a daily deal keeps its date west of Greenwich", () => {
  process.env.TZ = "Pacific/Honolulu";
  assert.match(dayName("2031-03-04"), /^Tuesday,? 4 March$/);
});
