import assert from "node:assert/strict";
import { test } from "node:test";
import { newRoom, READY } from "../src/session/index.ts";
import { onlineSession, reconnect, room, seat } from "./fakes.ts";

const create = () => newRoom("plain", { type: "create" }, READY);
const JOIN = { type: "join", room: "ACD346", role: "racer" };
const refusal = (about, code, more = {}) => ({
  type: "error",
  about,
  code,
  message: "No.",
  ...more,
});
const racing = (change = {}) =>
  room({
    phase: "racing",
    race: "one",
    seats: ["me", "them"].map((player) => seat(player, { status: "racing" })),
    ...change,
  });

function seated(context, first = room()) {
  const page = onlineSession(context);
  page.session.membership.join({ code: "ACD346", role: "racer" });
  page.server.say(first);
  page.server.take();
  return page;
}

test("a room is asked for once, and its follow-ups wait for it", (context) => {
  const { session, server, environment } = onlineSession(context);
  session.membership.open(create());
  session.membership.open(create());
  assert.deepEqual(server.take(), [{ type: "create" }]);
  server.say(room({ host: "them", code: "OTHER" }));
  assert.equal(session.membership.room, null);
  server.say(room());
  assert.deepEqual(server.take(), [READY]);
  assert.equal(environment.addressBar.invitation().code, "ACD346");
});

test("after a drop the page rejoins, and only then sends what waited", (context) => {
  const page = seated(context);
  page.server.drop();
  page.session.requests.send(READY);
  page.wait(400);
  page.server.welcome();
  assert.deepEqual(page.server.take().slice(1), [JOIN]);
  page.server.say(room());
  assert.deepEqual(page.server.take(), [READY]);
});

test("a request that found the store away goes again, with a banner meanwhile", (context) => {
  const { session, server, wait } = seated(context);
  session.requests.send(READY);
  server.take();
  server.say(refusal("ready", "unavailable"));
  assert.equal(session.notices.storeAway, true);
  wait(1_000);
  assert.deepEqual(server.take(), [READY]);
  server.say(room());
  assert.equal(session.notices.storeAway, false);
});

test("a wrong password is forgotten, and the right one opens the room", (context) => {
  const { session, server, saved } = onlineSession(context, undefined, { password: "old" });
  session.membership.open(create());
  server.say(refusal("create", "not_allowed", { needs_password: true }));
  assert.deepEqual([session.password.prompt.wrong, saved.get("password")], [true, ""]);
  session.membership.open(session.password.submit("new"));
  assert.deepEqual(server.take().at(-1), { type: "create", password: "new" });
  server.say(room());
  assert.equal(session.password.prompt, null);
});

test("a refused join is kept for its page, and is not tried again", (context) => {
  const page = onlineSession(context);
  page.session.membership.join({ code: "ACD346", role: "racer" });
  page.server.say(refusal("join", "room_full"));
  assert.equal(page.session.membership.refusal.code, "room_full");
  assert.deepEqual(reconnect(page), []);
});

test("watching a room in which this browser has a seat asks first", (context) => {
  const { session, server } = onlineSession(context, undefined, { seats: "ACD346:0" });
  session.membership.join({ code: "ACD346", role: "spectator" });
  assert.deepEqual([session.membership.seatAtRisk, server.take()], ["ACD346", []]);
});

test("going back in mid-race hangs up, which keeps the seat", (context) => {
  const { session, server, environment } = seated(context, racing({ ends_at: 9_000 }));
  environment.addressBar.clear();
  session.address.follow();
  assert.deepEqual([server.channels[0].sent, server.channels[0].closed], [[], true]);
  assert.equal(session.heldSeats.unfinishedRoom(0), "ACD346");
});

test("a hidden page takes back its readiness", (context) => {
  const { server, environment } = seated(context, room({ seats: [seat("me", { ready: true })] }));
  environment.hidden.value = true;
  assert.deepEqual(server.take(), [{ type: "ready", ready: false }]);
});

test("others' progress is shown in batches, in order", (context) => {
  const { session, server, wait } = seated(context, racing());
  const shown = () => session.races.current.room.seats[1].score;
  for (const score of [2, 3]) {
    server.say({ type: "progress", race: "one", player: "them", score, best: score, reserve: 9 });
  }
  assert.equal(shown(), 1);
  wait(30);
  assert.equal(shown(), 3);
});

test("a race that ended while the page was away leaves a link to its review", (context) => {
  const page = seated(context, racing());
  reconnect(page);
  page.server.say(room({ last_race: "one" }));
  assert.deepEqual([page.session.races.current, page.session.notices.latest.review], [null, "one"]);
});

test("following a link out of a room leaves the link's address alone", (context) => {
  const { session, server, environment } = seated(context);
  environment.addressBar.clear();
  const show = context.mock.method(environment.addressBar, "show");
  session.address.follow();
  assert.deepEqual([server.take(), show.mock.callCount()], [[{ type: "leave" }], 0]);
});
