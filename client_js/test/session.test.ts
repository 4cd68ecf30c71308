import assert from "node:assert/strict";
import { test } from "node:test";
import { StoreClock } from "../src/net/clock.ts";
import { Requests } from "../src/net/requests.ts";
import { readInvitation } from "../src/platform/invitation.ts";
import { leaderOf, placeOf } from "../src/session/standings.ts";

test("a code is read however it was typed or pasted", () => {
  for (const text of [
    "ACD346",
    " acd 346\n",
    "acd–346",
    "ａｃｄ３４６",
    "https://example.org/r/ACD346",
    "example.org/r/race/r/acd-346/?from=chat#top",
    "https://example.org/r/ACD%20346",
    "Race me! http://10.0.0.2:8765/r/ACD346, quick",
  ]) {
    assert.deepEqual(readInvitation(text), { code: "ACD346", role: "racer" }, text);
  }
  assert.equal(readInvitation("https://example.org/watch/ACD346")?.role, "spectator");
  assert.equal(readInvitation("see example.org/watch/ACD346/?a=b#k-E_y now")?.key, "k-E_y");
  for (const text of ["", " - ", "https://example.org/", "A".repeat(5000)]) {
    assert.equal(readInvitation(text), null);
  }
});

test("the clock ignores a slow answer, and is put right after a sleep", () => {
  let local = 20;
  const clock = new StoreClock(() => local);
  clock.learn(0, 5_010);
  assert.equal(clock.now(), 5_020);
  local = 3_000;
  clock.learn(1_000, 6_010);
  assert.equal(clock.now(), 8_000);
  local = 3_020;
  clock.learn(3_000, 68_010);
  assert.equal(clock.now(), 68_020);
});

test("requests wait for the connection, with changes of setting merged", () => {
  const sent = [];
  let up = false;
  const requests = new Requests((request) => up && sent.push(request) > 0);
  requests.send({ type: "configure", settings: { seats: 3 } });
  requests.send({ type: "configure", settings: { undo: false } });
  requests.send({ type: "start" });
  requests.forget("start");
  up = true;
  requests.flush();
  requests.flush();
  assert.deepEqual(sent, [{ type: "configure", settings: { seats: 3, undo: false } }]);
});

test("a request that found the store away goes again, unless it was overtaken", (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const sent = [];
  const requests = new Requests((request) => sent.push(request.ready) > 0);
  requests.send({ type: "ready", ready: true });
  requests.sendAgainSoon("ready");
  context.mock.timers.runAll();
  requests.sendAgainSoon("ready");
  requests.send({ type: "ready", ready: false });
  context.mock.timers.runAll();
  assert.deepEqual(sent, [true, true, false]);
});

test("the lead stays with whoever reached a tied score first", () => {
  const field = (...bests) => bests.map((best, i) => ({ player: "abc"[i], best, place: null }));
  assert.equal(leaderOf(field(1, 1, 1), null), null);
  assert.equal(leaderOf(field(9), null), null);
  assert.equal(leaderOf(field(4, 5, 1), "a"), "b");
  const tied = field(5, 5, 1);
  assert.equal(leaderOf(tied, "b"), "b");
  assert.deepEqual(
    tied.map((seat) => placeOf(seat, tied, "b")),
    [2, 1, 3],
  );
});
