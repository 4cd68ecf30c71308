import "./page.ts";
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { signal } from "@preact/signals";
import { Connection } from "../src/net/connection.ts";
import { preparedBy } from "../src/net/prepared-transport.ts";
import { StorageWithCookie } from "../src/platform/identity-cookie.ts";
import { keepScreenOn } from "../src/platform/wake-lock.ts";
import { sound } from "../src/table/sound.ts";
import { fakeEnvironment, onlineSession, room } from "./fakes.ts";

const page = new EventTarget();
globalThis.addEventListener = page.addEventListener.bind(page);
const tap = () => page.dispatchEvent(new Event("pointerup"));

/** A connection whose browser holds `kept` in storage and `cookie.token` in its cookie. */
function visit(context, kept, cookie) {
  const { environment, server } = fakeEnvironment(context, kept);
  const asked = [];
  const storage = new StorageWithCookie(environment.storage, async (action, token = null) => {
    asked.push(action);
    if (cookie.failures-- > 0) throw new Error("No answer.");
    if (action !== "read") cookie.token = token;
    return cookie;
  });
  const transport = preparedBy(() => storage.restore(), environment.transport);
  const listener = { statusChanged() {}, receive() {} };
  const connection = new Connection({ ...environment, storage, transport }, listener);
  connection.reopen();
  async function hello() {
    server.open();
    await settle();
    return server.take();
  }
  async function welcome(token) {
    server.say({ type: "welcome", player: "me", name: "Ada", rating: null, token, now: 0 });
    await settle();
  }
  return { connection, asked, hello, welcome };
}

test("with storage erased, hello waits for the cookie, even if that is hard to get", async (context) => {
  const { hello } = visit(context, {}, { token: "kept", failures: 2 });
  assert.deepEqual(await hello(), [{ type: "hello", ahead: true, token: "kept" }]);
});

test("a newcomer gets in even if the cookie can never be read", async (context) => {
  const { hello } = visit(context, {}, { failures: Infinity });
  assert.deepEqual(await hello(), [{ type: "hello", ahead: true }]);
});

test("a channel closed while the cookie is read says nothing", async (context) => {
  const { connection, hello } = visit(context, {}, { token: "kept" });
  const said = hello();
  connection.reopen();
  assert.deepEqual(await said, []);
});

test("a visit renews the cookie from storage, once that has succeeded", async (context) => {
  const cookie = { token: "older", failures: 1 };
  const { asked, hello, welcome } = visit(context, { token: "own" }, cookie);
  assert.deepEqual(await hello(), [{ type: "hello", ahead: true, token: "own" }]);
  for (let welcomes = 0; welcomes < 3; welcomes++) await welcome("own");
  assert.deepEqual([asked, cookie.token], [["keep", "keep"], "own"]);
});

test("a passing guest leaves the cookie alone", async (context) => {
  const cookie = { token: "own" };
  const { connection, hello, welcome } = visit(context, {}, cookie);
  connection.reopen(true);
  assert.deepEqual(await hello(), [{ type: "hello", ahead: true }]);
  await welcome("passing");
  assert.equal(cookie.token, "own");
});

test("a page that comes back into view finds a dead socket within three seconds", (context) => {
  const { session, environment, server, wait } = onlineSession(context);
  function comeBack() {
    environment.hidden.value = true;
    environment.hidden.value = false;
  }
  comeBack();
  server.say({ type: "pong", sent: 0, now: 0 });
  wait(3_000);
  assert.equal(session.connection.status, "online");
  comeBack();
  wait(3_000);
  assert.equal(session.connection.status, "offline");
});

test("a tap that goes into a dead socket is sent again, unless it was answered", (context) => {
  const { session, server, wait } = onlineSession(context);
  const ready = { type: "ready", ready: true };
  function sentOnReturn() {
    server.drop();
    wait(1_000);
    server.welcome();
    server.say(room());
    return server.take().filter(({ type }) => type === "ready");
  }
  session.membership.join({ code: "ACD346", role: "racer" });
  server.say(room());
  session.requests.send(ready);
  assert.deepEqual(sentOnReturn(), [ready]);
  server.say(room());
  assert.deepEqual(sentOnReturn(), []);
});

test("a wake lock that is refused or taken away is asked for at the next tap", async () => {
  const held = new Set();
  let allowed = false;
  navigator.wakeLock = {
    async request() {
      if (!allowed) throw new Error("No tap yet.");
      const lock = new EventTarget();
      lock.release = () => held.delete(lock) && lock.dispatchEvent(new Event("release"));
      held.add(lock);
      return lock;
    },
  };
  const wanted = signal(true);
  const heldAfter = async (...steps) => {
    for (const step of steps) step();
    await settle();
    return held.size;
  };
  const toggle = () => {
    wanted.value = !wanted.value;
  };
  assert.equal(await heldAfter(() => keepScreenOn(() => wanted.value)), 0);
  allowed = true;
  assert.equal(await heldAfter(tap, tap), 1);
  assert.equal(await heldAfter(() => [...held][0].release()), 0);
  assert.equal(await heldAfter(tap), 1);
  assert.equal(await heldAfter(toggle, toggle, toggle, tap), 0);
});

test("interrupted sound resumes at the next sound or tap", () => {
  const level = { setValueAtTime() {}, linearRampToValueAtTime() {} };
  class Node {
    gain = { ...level, exponentialRampToValueAtTime() {} };
    connect() {}
    start() {}
    stop() {}
  }
  const audio = {
    state: "running",
    async resume() {
      audio.state = "running";
    },
  };
  const AudioContext = new Proxy(class {}, { construct: () => audio });
  Object.assign(globalThis, { AudioContext, GainNode: Node, OscillatorNode: Node });
  for (const wake of [() => sound("refuse"), tap]) {
    audio.state = "interrupted";
    wake();
    assert.equal(audio.state, "running");
  }
});
