import "./page.ts";
import assert from "node:assert/strict";
import { test } from "node:test";
import { render } from "preact-render-to-string";
import { App } from "../src/app/app.tsx";
import { modes } from "../src/modes/index.ts";
import { Overlay } from "../src/pages/overlay.tsx";
import { AppContext } from "../src/ui/index.ts";
import { onlineSession, reconnect, room, seat } from "./fakes.ts";

const [OLD, NEW] = ["ACD346", "WXY779"];
const SEATED = { code: OLD, role: "racer" };
const WATCHING = { code: OLD, role: "spectator" };
const CASTING = { ...WATCHING, key: "first" };
const RACING = {
  ...{ phase: "racing", race: "one", ends_at: 9_000, clock_ends_at: 9_000, starts_at: 0 },
  seats: ["me", "them"].map((player) => seat(player, { status: "racing" })),
};
const unseated = (change = {}) => room({ role: "spectator", seats: [seat("them")], ...change });
const watch = (more = {}) => ({ type: "join", room: OLD, role: "spectator", ...more });

/** A page that was loaded at this invitation, and has been given its room. */
function arrive(context, invitation, first, kept = {}) {
  const page = onlineSession(context, modes, kept, invitation);
  const value = { session: page.session, modes };
  const html = (screen = <App />) => render(<AppContext value={value}>{screen}</AppContext>);
  const tell = (message) => {
    page.server.say(message);
    page.wait(200);
  };
  if (first) tell(first);
  return { ...page, html, tell, shown: page.environment.addressBar.invitation };
}

test("a host without a seat opens the caster's link as the same player", (context) => {
  const { saved } = arrive(context, WATCHING, unseated());
  const { opening } = arrive(context, CASTING, null, saved);
  assert.deepEqual(opening, [
    { type: "hello", ahead: true, token: "secret" },
    watch({ key: "first" }),
  ]);
});

test("that view becomes a guest's when another tab takes a seat, and leaves it alone", (context) => {
  const { saved } = arrive(context, WATCHING, unseated());
  const { server, html } = arrive(context, CASTING, unseated(), saved);
  server.drop(true);
  assert.doesNotMatch(html(), /playing somewhere else/);
  server.welcome("guest");
  assert.deepEqual(server.take(), [{ type: "hello", ahead: true }, watch({ key: "first" })]);
});

test("a host without a seat who goes to another page hangs up, and does not leave", (context) => {
  const { session, server, environment } = arrive(context, WATCHING, unseated());
  environment.addressBar.clear();
  session.address.follow();
  assert.deepEqual([server.channels[0].sent, server.channels[0].closed], [[], true]);
});

test("a host's own caster's view goes on with the new key", (context) => {
  const { server, tell, shown } = arrive(context, CASTING, unseated());
  tell({ type: "left", reason: "key_changed" });
  assert.deepEqual(server.take(), [watch()]);
  tell(unseated({ code: NEW }));
  assert.deepEqual(server.take(), [{ type: "caster" }]);
  tell({ type: "caster", room: NEW, key: "second" });
  assert.deepEqual(server.take(), [watch({ room: NEW, key: "second" })]);
  tell(unseated({ code: NEW }));
  assert.deepEqual([server.take(), shown()], [[], { ...CASTING, code: NEW, key: "second" }]);
});

test("a key that is being replaced is never offered for copying", (context) => {
  const { session, tell } = arrive(context, SEATED, room());
  const answer = (key) => tell({ type: "caster", room: OLD, key });
  answer("first");
  session.hosting.renewKey();
  answer("first");
  assert.equal(session.hosting.casterKey, null);
  answer("second");
  assert.equal(session.hosting.casterKey, "second");
  tell(room({ code: NEW }));
  assert.equal(session.hosting.casterKey, null);
});

test("what a host cannot undo is not kept for after an outage", (context) => {
  const page = arrive(context, SEATED, room());
  page.server.drop();
  page.session.hosting.ask({ type: "new_links" });
  assert.match(page.session.notices.latest.text, /needs a connection/);
  page.wait(400);
  page.server.welcome();
  page.server.take();
  page.tell(room());
  assert.deepEqual(page.server.take(), []);
});

test("the address, the held seat and the way back follow a new code", (context) => {
  const page = arrive(context, SEATED, room(RACING));
  const { heldSeats, races } = page.session;
  const { play } = races.current;
  page.tell(room({ ...RACING, code: NEW }));
  assert.deepEqual([page.shown().code, heldSeats.unfinishedRoom(0)], [NEW, NEW]);
  assert.deepEqual([heldSeats.has(OLD), races.current.play === play], [false, true]);
  assert.deepEqual(reconnect(page), [{ type: "join", room: NEW, role: "racer" }]);
});

test("an old code leads a racer to the room, with the moves that were never sent", (context) => {
  const moves = { player: "me", race: "one", moves: ["d"], stop: false, leave: false, endsAt: 9e3 };
  const kept = { unsent: JSON.stringify([{ code: OLD, ...moves }]) };
  const { shown, saved } = arrive(context, SEATED, room({ ...RACING, code: NEW }), kept);
  assert.equal(shown().code, NEW);
  assert.deepEqual(JSON.parse(saved.get("unsent")), [{ code: NEW, ...moves }]);
});

test("news of the room just left is not taken for a new code", (context) => {
  const { session, tell } = arrive(context, SEATED, room());
  session.membership.join({ code: NEW, role: "racer" });
  tell(room());
  assert.equal(session.membership.room, null);
});

for (const [reason, words] of [
  ["removed", /The host removed you/],
  ["links_changed", /The host changed the room.+s links/],
  ["key_changed", /The host made a new caster/],
]) {
  test(`whoever is put out as ${reason} is told, sees no board, and stays out`, (context) => {
    const page = arrive(context, CASTING, unseated({ ...RACING, host: "them" }));
    page.tell({ type: "left", reason });
    assert.deepEqual([page.server.take(), reconnect(page)], [[], []]);
    assert.match(page.html(<Overlay />), words);
    assert.match(page.html().split('class="banners"')[0], words);
    assert.doesNotMatch(page.html() + page.html(<Overlay />), /board-tile|scoreboard-row/);
  });
}

test("racers see that a live view is open, in the lobby and in the race", (context) => {
  const { session, tell, html } = arrive(context, SEATED, room({ host: "them", casters: 0 }));
  assert.doesNotMatch(html(), /live view/);
  tell(room({ host: "them", casters: 1 }));
  assert.match(session.notices.latest.text, /A live view is open/);
  assert.match(html(), /1 live view open/);
  tell(room({ ...RACING, host: "them", casters: 2 }));
  assert.match(html(), /2 live views open/);
});

test("the host's controls are on every screen of a room, for the host alone", (context) => {
  const { tell, html } = arrive(context, SEATED, room());
  const over = { phase: "over", race: "one", outcome: "none" };
  const watched = { ...RACING, role: "spectator" };
  for (const state of [{}, { ...RACING, phase: "countdown" }, RACING, watched, over]) {
    tell(room(state));
    assert.match(html(), /Host.+s controls/);
    tell(room({ ...state, host: "them" }));
    assert.doesNotMatch(html(), /Host.+s controls/);
  }
});

test("a code is kept from the address until its room allows it", (context) => {
  const { session, environment, tell, html } = arrive(context, null, null);
  environment.addressBar.show(WATCHING);
  const show = context.mock.method(environment.addressBar, "show");
  session.address.follow();
  tell(unseated({ host: "them", code_hidden: true }));
  assert.ok(show.mock.calls.every(({ arguments: [, concealed] }) => concealed));
  assert.doesNotMatch(html(), /ACD346|QR code|Show code/);
  tell(unseated({ host: "them", code_hidden: false }));
  assert.equal(show.mock.calls.at(-1).arguments[1], false);
  assert.match(html(), /ACD346/);
});

test("a stored preference hides any room's code, and one's own room's from everyone", (context) => {
  const visitor = arrive(context, SEATED, room({ host: "them" }), { concealed: "yes" });
  assert.doesNotMatch(visitor.html(), /ACD346/);
  assert.deepEqual(visitor.server.take(), []);
  const host = arrive(context, SEATED, room(), { concealed: "yes" });
  assert.deepEqual(host.server.take(), [{ type: "hide_code", hidden: true }]);
});

test("someone who gave up their seat is a spectator, though late seats list them", (context) => {
  const late = room({ ...RACING, role: "spectator", delay: 30_000 });
  const { session, shown, html } = arrive(context, WATCHING, late);
  assert.deepEqual([shown().role, session.heldSeats.has(OLD)], ["spectator", false]);
  assert.match(html(), /Watching the race/);
  assert.doesNotMatch(html(), /Your table|Rematch/);
  assert.equal(html().match(/class="board-tile hue/g).length, 2);
});

test("a new host is told so, but not in a quick match, where a host has no controls", (context) => {
  for (const kind of ["plain", "match"]) {
    const { tell, html } = arrive(context, SEATED, room({ ...RACING, kind, host: "them" }));
    tell(room({ ...RACING, kind, host: "me" }));
    assert.equal(html().includes("You are now the host"), kind === "plain");
  }
});
