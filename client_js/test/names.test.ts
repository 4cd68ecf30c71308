// The server is the one place that a player's name is read from.
import assert from "node:assert/strict";
import { test } from "node:test";
import { onlineSession, room, seat } from "./fakes.ts";

const RENAME = { type: "rename", name: "Countess" };
const welcome = (change) => ({ type: "welcome", player: "me", token: "secret", now: 0, ...change });
const STRANGER = welcome({ player: "new", token: "fresh", name: "Brisk Otter" });

function reconnect({ server, wait }, answer = welcome({ name: "Ada" })) {
  server.drop();
  wait(2_000);
  server.open();
  server.say(answer);
  return server.take();
}

function onResult(context) {
  const page = onlineSession(context);
  page.session.membership.join({ code: "ACD346", role: "racer" });
  page.server.say(room({ phase: "over", race: "one", seats: [seat("me", { name: "Ada" })] }));
  return page;
}

test("no hello carries a name, and storage holds none, not even an earlier release's", (context) => {
  const page = onlineSession(context, undefined, { name: "Old" });
  assert.deepEqual(page.opening, [{ type: "hello", ahead: true }]);
  page.session.connection.reopen(true);
  page.server.open();
  assert.deepEqual(page.server.take(), [{ type: "hello", ahead: true }]);
  assert.deepEqual([...page.saved.keys()], ["taught", "token"]);
});

test("a welcome that nobody asked for is a rename", (context) => {
  const { session, server } = onResult(context);
  server.take();
  server.say(welcome({ name: "Countess" }));
  assert.deepEqual([session.connection.me.name, server.take()], ["Countess", []]);
  assert.equal(session.membership.inside, true);
});

test("a result that its room has moved on from takes up a new name", (context) => {
  const { session, server } = onResult(context);
  server.say(room({ seats: [seat("me", { name: "Countess" })] }));
  assert.deepEqual(
    [session.races.current.over, session.races.current.seat.name],
    [true, "Countess"],
  );
});

test("a typed name goes again until it is answered, and then never", (context) => {
  const page = onlineSession(context);
  page.session.requests.send(RENAME);
  assert.deepEqual(reconnect(page).slice(1), [RENAME]);
  page.server.say(welcome({ name: "Countess" }));
  assert.deepEqual(reconnect(page).slice(1), []);
  page.session.requests.send(RENAME);
  page.server.say({ type: "error", about: "rename", code: "not_allowed", message: "No." });
  assert.deepEqual(reconnect(page).slice(1), []);
});

test("what was asked for a player who has been deleted is not done to the next", (context) => {
  const page = onlineSession(context);
  page.server.drop();
  page.session.requests.send(RENAME);
  page.session.requests.send({ type: "forget" });
  assert.deepEqual(reconnect(page, STRANGER).slice(1), []);
});

test("a deleted name is gone at once, and from the room that another tab shows", (context) => {
  const { session, server } = onlineSession(context);
  server.say({ type: "forgotten" });
  assert.equal(session.connection.me.name, "");
  const other = onResult(context);
  assert.deepEqual(reconnect(other, STRANGER).slice(1), []);
  assert.deepEqual([other.session.membership.room, other.session.races.current], [null, null]);
});
