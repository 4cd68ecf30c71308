// The parts that stand between the session and the browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { signal } from "@preact/signals";
import { webSocketTransport } from "../src/net/transport.ts";
import { steadyClock } from "../src/platform/steady-clock.ts";
import { BrowserStorage } from "../src/platform/storage.ts";

/** As in a browser, its own properties are its items. */
class Area {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

function refuse(): never {
  throw new Error("refused");
}

class FullArea extends Area {
  setItem() {
    refuse();
  }
}

test("with the browser's storage full, values last through a reload in the tab's", () => {
  const [local, tab] = [new FullArea(), new Area()];
  const load = () =>
    new BrowserStorage(
      () => local,
      () => tab,
    );
  const storage = load();
  storage.set("token", "secret");
  assert.deepEqual([load().get("token"), storage.survivesReload], ["secret", true]);
  storage.clear();
  assert.equal(load().get("token"), null);
});

test("with all storage blocked, values last as long as the page, and that is known", () => {
  const storage = new BrowserStorage(refuse, refuse);
  storage.set("token", "secret");
  assert.deepEqual([storage.get("token"), storage.survivesReload], ["secret", false]);
  storage.clear();
  assert.equal(storage.get("token"), null);
});

test("the clock counts a sleep, and no other change of the wall clock", () => {
  const hidden = signal(false);
  let wall = 0;
  const now = steadyClock(
    hidden,
    () => 5,
    () => wall,
  );
  const hideFor = (ms) => {
    hidden.value = true;
    wall += ms;
    hidden.value = false;
  };
  wall += 9_000;
  hideFor(-3_000);
  assert.equal(now(), 5);
  hideFor(60_000);
  assert.equal(now(), 60_005);
});

test("after a socket is lost, no other is opened until the server answers over HTTP", async (context) => {
  const sockets = [];
  globalThis.WebSocket = class {
    constructor() {
      sockets.push(this);
    }
    close() {}
  };
  const answers = [
    refuse,
    () => ({ status: 502 }),
    () => ({ status: 200 }),
    () => ({ status: 404 }),
  ];
  context.mock.method(globalThis, "fetch", async () => answers.shift()());
  const transport = webSocketTransport("ws://race.test/ws", "http://race.test/healthz");
  let failures = 0;
  const connect = () => transport({ opened() {}, receive() {}, closed: () => failures++ });
  connect();
  sockets[0].onopen();
  sockets[0].onclose({ code: 1006 });
  for (const expected of [
    [1, 2],
    [1, 3],
    [2, 3],
    [3, 3],
  ]) {
    connect();
    await new Promise(setImmediate);
    assert.deepEqual([sockets.length, failures], expected);
  }
});
