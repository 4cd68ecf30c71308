import assert from "node:assert/strict";
import { test } from "node:test";
import { backoff, Connection } from "../src/net/connection.ts";
import { fakeEnvironment } from "./fakes.ts";

function connect(context, kept = {}, incognito = false) {
  const fakes = fakeEnvironment(context, kept);
  const connection = new Connection(fakes.environment, { statusChanged() {}, receive() {} });
  connection.reopen(incognito);
  return { ...fakes, connection };
}

test("a newcomer's identity is kept, and a later hello gives the token alone", (context) => {
  const { connection, server, saved, wait } = connect(context);
  assert.equal(connection.send({ type: "start" }), false);
  server.welcome();
  assert.deepEqual(server.take(), [{ type: "hello", ahead: true }]);
  assert.deepEqual([connection.status, saved.get("token")], ["online", "secret"]);
  server.drop();
  assert.equal(connection.status, "offline");
  wait(400);
  server.open();
  assert.deepEqual(server.take(), [{ type: "hello", ahead: true, token: "secret" }]);
});

test("a passing guest neither uses nor replaces the kept identity", (context) => {
  const { server, saved } = connect(context, { token: "mine" }, true);
  server.welcome("passing");
  assert.equal(server.take()[0].token, undefined);
  assert.equal(saved.get("token"), "mine");
});

test("a channel that stays silent after a ping is given up for a new one", (context) => {
  const { connection, server, wait } = connect(context);
  server.welcome();
  wait(10_000);
  wait(7_999);
  assert.equal(connection.status, "online");
  wait(1);
  assert.deepEqual([connection.status, server.channels[0].closed], ["offline", true]);
  wait(400);
  assert.equal(server.channels.length, 2);
});

test("a replaced connection stays shut until it is reopened", (context) => {
  const { connection, server, wait } = connect(context);
  server.welcome();
  server.drop(true);
  connection.wake();
  wait(60_000);
  assert.deepEqual([connection.status, server.channels.length], ["replaced", 1]);
  connection.reopen();
  assert.equal(server.channels.length, 2);
});

test("a tab takes up the identity that another tab has switched to", (context) => {
  const { connection, server, saved } = connect(context, { token: "old" });
  server.open();
  saved.set("token", "switched");
  server.say({ type: "welcome", player: "x", name: "X", token: "fresh", now: 0, release: "" });
  assert.deepEqual([connection.token, saved.get("token")], ["switched", "switched"]);
});

test("a forgotten player leaves nothing in storage", (context) => {
  const { connection, server, saved } = connect(context, { muted: "yes" });
  server.welcome();
  server.say({ type: "forgotten" });
  assert.deepEqual([saved.size, connection.token], [0, null]);
});

test("the wait between tries doubles up to two seconds", () => {
  assert.deepEqual([backoff(0, 1), backoff(1, 1), backoff(9, 1)], [400, 800, 2_000]);
});
