import "./page.ts";
import assert from "node:assert/strict";
import { test } from "node:test";
import { render } from "preact-render-to-string";
import { App } from "../src/app/app.tsx";
import { modes } from "../src/modes/index.ts";
import { Overlay } from "../src/pages/overlay.tsx";
import { percentages } from "../src/race/chances.tsx";
import { commentaryOn } from "../src/race/commentary.ts";
import { AppContext } from "../src/ui/index.ts";
import { onlineSession, room, seat } from "./fakes.ts";

const TIMES = { race: "one", starts_at: 0, ends_at: 600_000, clock_ends_at: 600_000 };
const plain = (text: string) => text.replace(/[\u2068\u2069]/g, "");
const playing = (player, score = 1, change = {}) =>
  seat(player, { status: "racing", reserve: 13, restarts: 0, score, best: score, ...change });
const outlook = (change = {}) => ({
  n: 50,
  stuck: false,
  this_try: 0.4,
  moves_left: 90,
  ...change,
});
const near = (moves_left: number) => outlook({ this_try: 0.9, moves_left });
const STUCK = outlook({ stuck: true, this_try: 0, moves_left: null });

function watching(context, seats, role = "spectator") {
  const page = onlineSession(context, modes, {}, { code: "ACD346", role });
  const { session, server, wait, environment } = page;
  function say(message) {
    server.say({ race: "one", ...message });
    wait(250);
  }
  const html = (screen) => render(<AppContext value={{ session, modes }}>{screen}</AppContext>);
  const watcher = {
    ...page,
    say,
    race: () => session.races.current,
    html: () => html(<App />),
    words: (screen = <App />) => plain(html(screen).replace(/(<[^>]*>|\s)+/g, " ")),
    seat: (seats, change = {}) => say(room({ ...TIMES, phase: "racing", role, seats, ...change })),
    tell: (chances, outlooks = {}) =>
      say({ type: "chances", ms: environment.now(), chances, outlooks }),
    said: () => plain(Object.values(commentaryOn(watcher.race())).join(": ")),
    told: () => watcher.race().timeline.events.map(({ player, kind }) => `${player} ${kind}`),
  };
  watcher.seat(seats);
  return watcher;
}

test("the reason given for the favourite is one in which they are ahead", (context) => {
  const page = watching(context, [playing("Bo"), playing("Cy")]);
  const [bo, cy] = [playing("Bo", 20), playing("Cy", 20)];
  const doubtful = outlook({ this_try: 0.1 });
  const done = (best: number) => ({ status: "stopped", best });
  for (const [seats, Bo, Cy, reason] of [
    [
      [bo, cy],
      near(21),
      near(44),
      "Bo is about 20 moves from the finish. Cy needs about 45 moves.",
    ],
    [
      [bo, playing("Cy", 30)],
      near(4),
      STUCK,
      "Bo is about 4 moves from the finish. Cy has more cards home, but is stuck and must undo or start again.",
    ],
    [
      [bo, cy],
      outlook(),
      doubtful,
      "Bo is likelier to finish without getting stuck. Cy will probably have to start again.",
    ],
    [
      [{ ...bo, reserve: 0 }, playing("Cy", 30)],
      outlook(),
      outlook(),
      "Cy has more cards home, but Bo has emptied the reserve, the hardest pile to clear.",
    ],
    [
      [{ ...bo, reserve: 3 }, cy],
      outlook(),
      outlook(),
      "Bo has less of the reserve left to clear, 3 cards to 13.",
    ],
    [
      [bo, playing("Cy", 3, { best: 30, restarts: 1 })],
      outlook(),
      outlook(),
      "Bo has more cards home, 20 to 3. Cy had more cards home earlier, but has started again.",
    ],
    [
      [bo, playing("Cy", 10)],
      near(50),
      outlook(),
      "Bo is about 50 moves from the finish, and has more cards home, 20 to 10.",
    ],
    [[bo, cy], { ...near(50), n: 90 }, near(40), "Bo is playing faster."],
    [[bo, cy], near(41), near(39), "Bo does better when the boards are played out from here."],
    [
      [playing("Bo", 30), cy],
      STUCK,
      STUCK,
      "Bo has the best score so far, 30 cards, which wins if nobody finishes.",
    ],
    [
      [playing("Bo", 2, done(40)), cy],
      near(9),
      doubtful,
      "Bo has the best score so far, 40 cards, which wins if nobody finishes. Cy has more cards home, but will probably have to start again.",
    ],
    [
      [bo, playing("Cy", 30, done(30))],
      near(30),
      STUCK,
      "Bo is about 30 moves from the finish. Cy has more cards home, but has stopped on 30 cards.",
    ],
  ]) {
    page.seat(seats);
    page.tell({ Bo: 0.8, Cy: 0.2 }, { Bo, Cy });
    assert.equal(page.said(), `Bo is winning: ${reason}`);
  }
});

test("in a close race, a doubt is said once, and of one racer only if it sets them apart", (context) => {
  const page = watching(context, [playing("Bo", 7), playing("Cy", 8)]);
  const said = (bo: number, cy: number) => {
    const outlooks = { Bo: outlook({ this_try: bo }), Cy: outlook({ this_try: cy }) };
    page.tell({ Bo: 0.52, Cy: 0.48 }, outlooks);
    return page.said();
  };
  const scores = "Too close to call: Bo has 7 cards home. Cy has 8 cards home.";
  assert.equal(said(0.1, 0.2), `${scores} Each will probably have to start again.`);
  assert.equal(said(0.28, 0.32), scores);
  assert.match(said(0.1, 0.45), /Bo has 7 cards home, but will probably .* Cy has 8 cards home.$/);
});

test("a finish that the clock will not allow is not given as a reason", (context) => {
  const page = watching(context, [playing("Bo", 30), playing("Cy", 20)]);
  page.seat(page.race().room.seats, { starts_at: -590_000 });
  page.tell({ Bo: 0.6, Cy: 0.4 }, { Bo: near(40), Cy: near(60) });
  assert.match(page.said(), /^Bo is the favourite: Bo has the best score so far, 30 cards[^.]*\.$/);
});

test("a rival who has stopped moving is said to have", (context) => {
  const page = watching(context, [playing("Bo", 30), playing("Cy", 20)]);
  const said = [0, 19_000, 21_000].map((ms) => {
    const outlooks = { Bo: STUCK, Cy: near(40) };
    page.say({ type: "chances", ms, chances: { Bo: 0.8, Cy: 0.2 }, outlooks });
    return page.said().endsWith("Cy has not moved for a while.");
  });
  assert.deepEqual(said, [false, false, true]);
});

test("among many, the racer with the most cards is the one explained", (context) => {
  const page = watching(context, [playing("Al", 9), playing("Bo", 12), playing("Cy", 30)]);
  page.tell({ Al: 0.3, Bo: 0.6, Cy: 0.1 }, { Al: near(60), Bo: near(50), Cy: STUCK });
  assert.match(page.said(), /^Bo is the favourite.* Cy has more cards home, but is stuck/);
});

test("a lone racer has a chance of finishing, which is never certain", (context) => {
  const page = watching(context, [playing("Bo", 40)]);
  assert.equal(page.said(), "Bo is racing the clock: Bo has 40 cards home.");
  page.tell({ Bo: 1 }, { Bo: near(12) });
  assert.match(page.words(), /Bo is likely to finish.* >99% to finish/);
  page.tell({ Bo: 0 }, { Bo: STUCK });
  assert.match(page.words(), /unlikely to finish Bo has 40 cards home, but is stuck.* &lt;1% to f/);
});

test("percentages add up as the chances do", () => {
  assert.deepEqual(percentages({ a: 0.505, b: 0.495 }), { a: 51, b: 49 });
  assert.deepEqual(percentages({ a: 0.333, b: 0.334, c: 0.333 }), { a: 33, b: 34, c: 33 });
  assert.deepEqual(percentages({ a: 0.4, b: 0.29 }), { a: 40, b: 29 });
});

test("the page names one leader, and goes back to cards when the chances stop", (context) => {
  const page = watching(context, [playing("Bo", 10), playing("Cy", 20)]);
  const crowned = () =>
    [...page.html().matchAll(/(hue-\d)"[^>]* data-leading="true"/g)].map((it) => it[1]);
  page.tell({ Bo: 0.8, Cy: 0.2 }, { Bo: near(40), Cy: STUCK });
  page.wait(7_000);
  assert.deepEqual(crowned(), ["hue-0", "hue-0"]);
  assert.doesNotMatch(page.words(), /1st|2nd/);
  assert.match(page.words(<Overlay />), /Bo is winning.*Bo 80% to win.*Cy 20% to win.*Stuck/);
  page.wait(1_000);
  assert.deepEqual(crowned(), ["hue-1", "hue-1"]);
  assert.equal(page.said(), "Cy leads on cards: Cy has 20 cards home. Bo has 10 cards home.");
  for (const screen of [<App key="" />, <Overlay key="" />]) {
    assert.doesNotMatch(page.words(screen), /%|Stuck/);
  }
});

test("chances are not shown far behind the boards, or once there is a winner", (context) => {
  const page = watching(context, [playing("Bo"), playing("Cy")]);
  page.say({ type: "board", player: "Bo", n: 100, board: { reserve: 5, redeals: 0 } });
  page.tell({ Bo: 0.8, Cy: 0.2 }, { Bo: outlook({ n: 10 }) });
  assert.doesNotMatch(page.words(), /%/);
  page.tell({ Bo: 0.8, Cy: 0.2 }, { Bo: outlook({ n: 95 }) });
  assert.match(page.words(), /Bo Last pass .* 80% to win/);
  const finished = playing("Cy", 52, { status: "finished", time_ms: 61_000, place: 1 });
  page.seat([playing("Bo"), finished], { winner: "Cy" });
  page.tell({ Bo: 0, Cy: 1 });
  assert.match(page.words(), /Cy wins All 52 cards home.*Finished 1:01.0.*1:01 Cy finished/);
  assert.doesNotMatch(page.words(), /%/);
});

test("the lead changes hands only when it is clear", (context) => {
  const page = watching(context, [playing("Bo"), playing("Cy")]);
  const leaders = [0.5, 0.54, 0.57, 0.53, 0.49, 0.46, 0.57].map((Bo) => {
    page.tell({ Bo, Cy: 1 - Bo });
    return page.race().leader;
  });
  assert.deepEqual(leaders, [null, null, "Bo", "Bo", null, null, "Bo"]);
  assert.equal(page.race().timeline.events[0].ms, 750);
  page.tell({ Bo: 0.3, Cy: 0.7 });
  assert.deepEqual(page.told(), ["Cy took_lead"]);
  page.tell({ Bo: 0.1, Cy: 0.2 });
  assert.match(page.said(), /^Too close to call/);
});

test("without chances, the story follows the cards", (context) => {
  const page = watching(context, [playing("Bo", 9), playing("Cy", 3)]);
  page.seat([playing("Bo", 9), playing("Cy", 10)]);
  assert.deepEqual(page.told(), []);
  page.seat([playing("Bo", 9), playing("Cy", 11)]);
  const stopped = [playing("Bo", 9), playing("Cy", 11)].map((it) => ({ ...it, status: "stopped" }));
  page.seat([stopped[0], playing("Cy", 11)]);
  page.seat(stopped, { phase: "over" });
  assert.deepEqual(page.told(), ["Bo stopped", "Cy took_lead_on_cards"]);
});

test("the story is told once, under present names, and a restart ends being stuck", (context) => {
  const page = watching(context, [playing("Bo"), playing("Cy")]);
  const even = { Bo: 0.5, Cy: 0.5 };
  const events = [{ ms: 10, player: "Bo", kind: "emptied_reserve" }];
  page.say({ type: "story", events });
  page.tell(even, { Bo: outlook(), Cy: STUCK });
  page.tell(even, { Bo: STUCK, Cy: STUCK });
  page.tell(even, { Bo: STUCK, Cy: STUCK });
  events.push({ ms: page.environment.now(), player: "Bo", kind: "restarted" });
  page.say({ type: "story", events });
  page.say({ type: "story", events });
  page.say({ type: "chances", ms: 20, chances: even, outlooks: { Bo: STUCK, Cy: STUCK } });
  assert.deepEqual(page.told(), ["Bo restarted", "Bo stuck", "Bo emptied_reserve"]);
  page.seat([playing("Bo", 1, { name: "Ada", restarts: 2 }), playing("Cy")]);
  assert.match(
    page.words(),
    /Ada Restarted ×2 1 \/ 52.*Cy Stuck.*Ada started again.*Ada got stuck/,
  );
});

test("chances and the story wait for the next batch of moves", (context) => {
  const page = watching(context, [playing("Bo"), playing("Cy")]);
  page.server.say({ type: "chances", race: "one", ms: 0, chances: { Bo: 1, Cy: 0 }, outlooks: {} });
  page.server.say({
    type: "story",
    race: "one",
    events: [{ ms: 0, player: "Bo", kind: "restarted" }],
  });
  assert.deepEqual([page.race().leader, page.told()], [null, []]);
  page.wait(250);
  assert.deepEqual([page.race().leader, page.told()], ["Bo", ["Bo restarted"]]);
});

test("a racer sees an opponent's reserve, foundations and restarts", (context) => {
  const page = watching(context, [playing("me"), playing("Cy")], "racer");
  const figures = { score: 7, best: 20, reserve: 9, heights: [4, 2, 1, 0], restarts: 2 };
  page.say({ type: "progress", player: "Cy", ...figures });
  assert.match(page.words(), /Best 20 R eserve 9 Restarts 2 Foundations: 4, 2, 1, 0\./);
});
