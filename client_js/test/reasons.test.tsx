import "./page.ts";
import assert from "node:assert/strict";
import { test } from "node:test";
import { render } from "preact-render-to-string";
import { App } from "../src/app/app.tsx";
import { modes } from "../src/modes/index.ts";
import { Overlay } from "../src/pages/overlay.tsx";
import { AppContext } from "../src/ui/index.ts";
import { onlineSession, room, seat } from "./fakes.ts";

function joined(context, role = "racer") {
  const page = onlineSession(context, modes);
  const words = (screen) =>
    render(<AppContext value={{ session: page.session, modes }}>{screen}</AppContext>)
      .replace(/<[^>]*>/g, " ")
      .replace(/[\u2068\u2069]/g, "")
      .replace(/\s+/g, " ");
  page.environment.addressBar.show({ code: "ACD346", role });
  page.session.address.follow();
  page.server.take();
  /** Says it, and waits for the page to take it in. */
  function say(message) {
    page.server.say(message);
    page.wait(1_000);
  }
  return { ...page, say, app: () => words(<App />), overlay: () => words(<Overlay />) };
}

const TIMES = { race: "one", starts_at: 0, ends_at: 600_000, clock_ends_at: 600_000 };
const racing = (seats, change = {}) =>
  room({ ...TIMES, phase: "racing", ends_by: "clock", seats, ...change });
const over = (seats, change = {}) =>
  racing(seats, { phase: "over", outcome: "none", ends_at: 0, ...change });
const playing = (player, change = {}) => seat(player, { status: "racing", reserve: 13, ...change });
const stopped = (player, change = {}) => seat(player, { status: "stopped", ...change });

test("a result names what ended the race, for a racer", (context) => {
  const { server, app } = joined(context);
  const two = [stopped("me"), stopped("Bo")];
  const stuck = stopped("me", { out_of_moves: true });
  for (const [seats, ends_by, cause] of [
    [[stopped("me")], "clock", /Time ran out/],
    [[stopped("me")], "all_done", /You stopped\./],
    [[stuck], "all_done", /You had no move left, and undo was off/],
    [[stuck, two[1]], "clock", /You had no move left, and undo was off\. Time ran out/],
    [two, "idle", /60 seconds with no move/],
    [two, "after_finish", /last minute, after the first finish/],
    [two, "all_done", /Everyone had stopped\./],
    [[seat("me", { status: "finished" }), two[1]], "all_done", /Everyone had finished or stopped/],
  ]) {
    server.say(over(seats, { ends_by }));
    assert.match(app(), cause);
  }
});

test("a result names what ended the race, for a spectator and on the overlay", (context) => {
  const { server, app, overlay } = joined(context, "spectator");
  const stuck = stopped("Bo", { out_of_moves: true });
  for (const [seats, ends_by, cause] of [
    [[stuck], "all_done", /Bo had no move left/],
    [[stuck, stopped("Cy")], "all_done", /had stopped or run out of moves.*Bo.*No move left/],
    [[stopped("Bo"), stopped("Cy")], "idle", /60 seconds with no move/],
  ]) {
    server.say(over(seats, { ends_by }));
    assert.match(app(), cause);
    assert.match(overlay(), cause);
  }
});

test("the idle rule and the last minute warn before they end the race", (context) => {
  const { say, wait, app, environment } = joined(context);
  const seats = [playing("me"), stopped("Bo")];
  for (const [ends_by, warnsAt, warning] of [
    ["idle", 30_000, /Make a move, or the race ends · 30 s/],
    ["after_finish", 15_000, /The last minute is nearly up · 15 s/],
  ]) {
    say(racing(seats, { ends_by, ends_at: environment.now() + warnsAt + 2_000 }));
    assert.doesNotMatch(app(), / · \d+ s/);
    wait(1_000);
    assert.match(app(), warning);
  }
  say(racing(seats, { ends_at: 10_000, clock_ends_at: 10_000 }));
  assert.doesNotMatch(app(), / · \d+ s/);
});

test("the best score shows wherever it is not the present one", (context) => {
  const { server, app, overlay } = joined(context, "spectator");
  server.say(racing([playing("Bo", { score: 5, best: 39 }), playing("Cy", { score: 9, best: 9 })]));
  assert.match(
    app(),
    /Bo 5 of 52, 1st Best 39 R.*Cy 9 of 52, 2nd R.*Bo 5 \/ 52 cards home Best 39/,
  );
  assert.match(overlay(), /Bo Best 39 5 \/52 Cy Reserve 13 9/);
  assert.doesNotMatch(app(), /Best 9/);
});

test("a rating that gains little or nothing gives its reason", (context) => {
  const { server, app } = joined(context);
  for (const [rating_change, rating_note, reason] of [
    [0, "too_fast", /\+0 No rating gain, for playing at over 5 moves a second/],
    [9, "same_opponent", /\+9 A smaller gain.*this opponent/],
    [9, "new_opponent", /\+9 A smaller gain.*new players/],
    [0, null, /\+0 The ratings expected this result/],
  ]) {
    const me = stopped("me", { rating: 1500, rating_change, rating_note });
    server.say(over([me, stopped("Bo")], { kind: "match" }));
    assert.match(app(), reason);
  }
});

test("a refused join goes by its reason", (context) => {
  const { session, server, app } = joined(context);
  for (const [reason, words, mayWatch] of [
    ["race_begun", /The race has begun/, true],
    ["no_seat_free", /No seat is free/, true],
    ["too_many_spectators", /all the spectators/, false],
  ]) {
    session.address.follow();
    server.say({ type: "error", about: "join", code: "room_full", reason, message: "" });
    assert.match(app(), words);
    assert.equal(app().includes("Watch the race"), mayWatch);
  }
});

test("the result is on offer once only the server's bots race", (context) => {
  const { say, app } = joined(context);
  const bot = playing("Bot", { bot: true, level: "casual" });
  say(racing([stopped("me"), bot, playing("A program", { bot: true })]));
  assert.doesNotMatch(app(), /See the result/);
  say(racing([stopped("me"), bot]));
  assert.match(app(), /See the result/);
});

test("a spectator and the overlay keep a result for six seconds of a rematch", (context) => {
  const { server, wait, app, overlay } = joined(context, "spectator");
  const seats = [stopped("Bo", { best: 9 }), stopped("Cy")];
  server.say(over(seats, { outcome: "cards", winner: "Bo" }));
  wait(200);
  server.say(racing([seat("Bo"), seat("Cy")], { race: "two", phase: "countdown" }));
  wait(3_000);
  server.say(racing([playing("Bo"), playing("Cy")], { race: "two" }));
  server.say({ type: "progress", race: "two", player: "Cy", score: 2, best: 2, reserve: 12 });
  wait(2_799);
  for (const screen of [app, overlay]) assert.match(screen(), /Bo wins/);
  wait(1);
  for (const screen of [app, overlay]) assert.match(screen(), /Cy (2 of 52|Reserve 12)/);
});

test("a spectator who takes a seat is not kept on the last result", (context) => {
  const { server, app } = joined(context, "spectator");
  server.say(over([stopped("Bo")]));
  server.say(racing([seat("Bo"), seat("me")], { race: "two", phase: "countdown" }));
  assert.match(app(), /about to start/);
});

test("a daily room that can deal no more gives way to the daily page", (context) => {
  const { session, server } = joined(context);
  const visited = [];
  const history = { pushState: (_state, _title, url) => visited.push(url.pathname) };
  Object.assign(globalThis, { history, PopStateEvent: Event, dispatchEvent() {} });
  server.say(room({ kind: "daily" }));
  for (const reason of ["try_running", "day_over"]) {
    server.say({ type: "error", about: "ready", code: "not_allowed", reason, message: reason });
    assert.deepEqual([visited.pop(), session.notices.latest.text], ["/daily", reason]);
  }
});

test("a wait for the server gives its reason, unless that is the store", (context) => {
  const { server, app } = joined(context);
  const refusal = { type: "error", about: "join", code: "unavailable" };
  server.say({ ...refusal, reason: "store_down", message: "The store is away." });
  assert.doesNotMatch(app(), /store is away/);
  server.say({ ...refusal, reason: "server_full", message: "This server is full." });
  assert.match(app(), /Waiting for the server… This server is full/);
});

test("a racer who has stopped is not told to move", (context) => {
  const { say, app } = joined(context);
  say(racing([stopped("me"), playing("Bo")], { ends_by: "idle", ends_at: 20_000 }));
  assert.match(app(), /0:\d\d left/);
  assert.doesNotMatch(app(), /0:\d\d to move/);
});
