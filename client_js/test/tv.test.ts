import "./page.ts";
import assert from "node:assert/strict";
import { test } from "node:test";
import { TvFeed } from "../src/pages/tv-feed.ts";
import { fakeEnvironment, room, seat } from "./fakes.ts";

/** TV, tuned in to a race. `api` is what each path answers, and a path with `error` gives 404. */
async function tunedIn(context, delay: number) {
  const { environment, server, wait } = fakeEnvironment(context);
  const api = {
    tv: { room: "ACD346", replays: [] },
    rooms: { rooms: [{ code: "ACD346" }] },
    "races/one": { error: "No record." },
  };
  context.mock.method(globalThis, "fetch", async (url) => {
    const body = api[url.split("api/")[1]];
    return { ok: !body.error, status: body.error ? 404 : 200, json: async () => body };
  });
  const feed = new TvFeed(environment);
  await feed.look();
  server.welcome();
  server.say(room({ phase: "racing", race: "one", delay, seats: [seat("Bo"), seat("Cy")] }));
  async function pass(seconds: number) {
    for (let second = 0; second < seconds; second++) {
      server.say({ type: "pong", sent: environment.now(), now: environment.now() });
      wait(1_000);
      await new Promise(setImmediate);
    }
  }
  const unlist = () =>
    Object.assign(api, { tv: { room: null, replays: [] }, rooms: { rooms: [] } });
  return { feed, api, pass, unlist };
}

for (const delay of [0, 30_000]) {
  test(`TV leaves a race, shown ${delay} ms late, once it is abandoned`, async (context) => {
    const { feed, pass, unlist } = await tunedIn(context, delay);
    await pass(20);
    assert.equal(feed.race?.id, "one");
    unlist();
    await pass(5);
    assert.deepEqual([feed.race, feed.idle], [null, "empty"]);
  });
}

test("TV stays for the end of a late race whose racers left when it was over", async (context) => {
  const { feed, api, pass, unlist } = await tunedIn(context, 30_000);
  unlist();
  api["races/one"].revealed_at = 30_000;
  await pass(20);
  assert.equal(feed.race?.id, "one");
});
