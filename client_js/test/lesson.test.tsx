import "./page.ts";
import assert from "node:assert/strict";
import { test } from "node:test";
import { render } from "preact-render-to-string";
import { modes } from "../src/modes/index.ts";
import { seek } from "../src/modes/quick-match/search.ts";
import { variantNamed } from "../src/rules/index.ts";
import { newRoom, READY } from "../src/session/index.ts";
import { lessonSteps } from "../src/table/lesson-steps.ts";
import { Rules } from "../src/table/rules-sheet.tsx";
import { onlineSession, room, seat } from "./fakes.ts";

const firstTimer = (context) => onlineSession(context, modes, { taught: "no" });
const FRIENDS = { host: "Grace", seats: [seat("Grace"), seat("me")] };

for (const request of [{ type: "create" }, { type: "daily" }, { type: "challenge" }]) {
  test(`a first race by "${request.type}" is not dealt until the lesson is over`, (context) => {
    const { session, server, saved } = firstTimer(context);
    session.membership.open(newRoom("plain", request, READY));
    server.say(room());
    assert.deepEqual(server.take(), [request]);
    assert.ok(session.lesson.open);
    session.lesson.finish();
    assert.deepEqual(server.take(), [READY]);
    assert.deepEqual([session.lesson.open, saved.get("taught")], [false, "yes"]);
  });
}

test("a first-timer joins the queue after the lesson, and is timed from then", (context) => {
  const { session, server, wait } = firstTimer(context);
  seek(session);
  wait(2_000);
  server.drop();
  wait(2_000);
  server.welcome();
  assert.ok(!server.take().some(({ type }) => type === "seek"));
  session.lesson.finish();
  assert.deepEqual(server.take(), [{ type: "seek" }]);
  assert.equal(session.membership.entry.began, 4_000);
});

test("a guest learns in their seat, and a race that starts without them closes it", (context) => {
  const { session, server, saved } = firstTimer(context);
  session.membership.join({ code: "ACD346", role: "racer" });
  server.say(room(FRIENDS));
  assert.ok(session.lesson.open);
  server.say(room({ ...FRIENDS, phase: "countdown", race: "one" }));
  assert.ok(!session.lesson.open);
  session.lesson.finish();
  assert.equal(saved.get("taught"), "no", "the table is still to teach them");
});

test("a host sends the link first, and learns before they can start", (context) => {
  const { session, server } = firstTimer(context);
  session.membership.open(newRoom("plain", { type: "create" }));
  server.say(room());
  server.take();
  assert.ok(!session.lesson.open);
  session.requests.send({ type: "start" });
  assert.deepEqual([session.lesson.open, server.take()], [true, []]);
});

test("leaving closes the lesson and starts nothing, and a spectator gets none", (context) => {
  const { session, server } = firstTimer(context);
  seek(session);
  session.leave();
  assert.ok(!session.lesson.open);
  session.membership.join({ code: "ACD346", role: "spectator" });
  server.say(room({ host: "Grace", seats: [seat("Grace")] }));
  session.requests.send({ type: "start" });
  assert.ok(!session.lesson.open);
  assert.deepEqual(
    server.take().map(({ type }) => type),
    ["leave", "join", "start"],
  );
});

test("the lesson teaches the goal, and each game's own stock and passes", () => {
  const taught = (game) => String(lessonSteps(variantNamed(game), "QS").map(({ words }) => words));
  assert.match(taught("rainbow"), /all 52 cards.*Queen, King, Ace.*turn 1 card .*pass.*3 in all/);
  assert.match(taught("canfield"), /turn 3 cards.*as often as you like/);
});

test("the rules say each way in which a race ends", () => {
  const sheet = render(<Rules variant="rainbow" />);
  assert.match(sheet, /After the first finish, at most 60 seconds remain/);
  assert.match(sheet, /any racer is done, 60 seconds with no move by those still racing end/);
  assert.match(sheet, /no legal move left stops by itself/);
});
