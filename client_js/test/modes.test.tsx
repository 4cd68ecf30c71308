import "./page.ts";
import assert from "node:assert/strict";
import { test } from "node:test";
import { render } from "preact-render-to-string";
import { App } from "../src/app/app.tsx";
import { modes } from "../src/modes/index.ts";
import { plain } from "../src/modes/plain/mode.tsx";
import { seek } from "../src/modes/quick-match/search.ts";
import { currentPath } from "../src/platform/address.ts";
import { newRoom } from "../src/session/index.ts";
import { AppContext, type Mode, Modes } from "../src/ui/index.ts";
import { onlineSession, room, seat } from "./fakes.ts";

function open(context, registered = modes) {
  const page = onlineSession(context, registered);
  const value = { session: page.session, modes: registered };
  const html = () =>
    render(
      <AppContext value={value}>
        <App />
      </AppContext>,
    );
  return { ...page, html };
}

const OVER = { phase: "over", race: "one", outcome: "none" };

test("a new mode needs only its object and its place in the list", (context) => {
  const relay: Mode = {
    kind: "relay",
    name: "Relay",
    pages: { relay: ([team]) => ["Relay", <h1>Team {team}</h1>] },
    slots: { homeMore: () => <a href="relay">Run a relay</a> },
    Lobby: ({ room }) => <p>Relay lobby {room.code}</p>,
    Result: ({ race }) => <p>Baton of {race.id}</p>,
  };
  const { session, server, html } = open(context, new Modes([...modes.all, relay], plain));
  assert.match(html(), /Race now.*Run a relay/);
  currentPath.value = ["relay", "red"];
  assert.match(html(), /Team red/);
  currentPath.value = [""];
  session.membership.open(newRoom("relay", { type: "create" }));
  server.say(room({ kind: "relay" }));
  assert.match(html(), /Relay lobby ACD346/);
  server.say(room({ kind: "relay", ...OVER }));
  assert.match(html(), /Relay · Rainbow.*Baton of one/);
});

test("a room of an unknown kind is shown as a plain one", (context) => {
  const { session, server, html } = open(context);
  session.membership.join({ code: "ACD346", role: "racer" });
  for (const [state, words] of [
    [{}, /Invite a friend/],
    [OVER, /Rematch/],
  ]) {
    server.say(room(state));
    const asPlain = html();
    server.say(room({ ...state, kind: "unheard-of" }));
    assert.match(asPlain, words);
    assert.equal(html(), asPlain);
  }
});

const SEEK = { type: "seek" };

test("a search leaves the queue while its page is hidden", (context) => {
  const { session, server, environment } = open(context);
  seek(session);
  environment.hidden.value = true;
  environment.hidden.value = false;
  assert.deepEqual(server.take(), [SEEK, { type: "leave" }, SEEK]);
});

test("a barred search starts by itself when the wait is over", (context) => {
  const { session, server, wait, html } = open(context);
  seek(session);
  server.take();
  server.say({ type: "error", about: "seek", code: "not_allowed", message: "", wait_ms: 3_000 });
  assert.match(html(), /A short wait.*0:03/);
  wait(2_999);
  assert.deepEqual(server.take(), []);
  wait(1);
  assert.deepEqual(server.take(), [SEEK]);
});

test("a match that loses its opponent before the start goes back to searching", (context) => {
  const { session, server, html } = open(context);
  seek(session);
  session.membership.entry.setLiveOnly(true);
  server.say({ type: "seeking", since: 0 });
  const seats = [seat("me"), seat("them")];
  server.say(room({ kind: "match", phase: "countdown", race: "one", seats }));
  server.take();
  server.say(room());
  assert.deepEqual(server.take(), [{ type: "leave" }, SEEK]);
  assert.match(html(), /left before the start/);
  assert.equal(session.membership.entry.endsAt, null);
});

test("a search says why it is not looking", (context) => {
  const { session, server, html, wait } = open(context);
  const refuse = (refusal) => server.say({ type: "error", about: "seek", message: "", ...refusal });
  seek(session);
  refuse({ code: "unavailable" });
  assert.match(html(), /<h1>Offline/);
  wait(1_000);
  refuse({ code: "not_allowed", reason: "left_countdown", wait_ms: 3_000 });
  assert.match(html(), /You left your last matches/);
  server.drop();
  assert.match(html(), /<h1>Offline/);
});

test("a search runs out only while its player can see that it will", (context) => {
  const { session, server, environment, wait } = open(context);
  seek(session);
  const search = session.membership.entry;
  const left = () => search.endsAt && search.endsAt - environment.now();
  wait(1_000);
  assert.equal(left(), 4_000);
  const pauses = [
    (on) => (environment.hidden.value = on),
    (on) => (on ? session.lesson.show("rainbow") : session.lesson.finish()),
    (on) => search.setLiveOnly(on),
  ];
  for (const pause of pauses) {
    pause(true);
    assert.equal(left(), null);
    pause(false);
    assert.equal(left(), 5_000);
  }
  server.drop();
  assert.equal(left(), null);
});
