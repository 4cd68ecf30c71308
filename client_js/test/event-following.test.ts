import "./page.ts";
import assert from "node:assert/strict";
import { test } from "node:test";
import { FollowedEvent } from "../src/modes/event/following.ts";
import { CODE, entrant, eventView, heat, KNOCKOUT, progress } from "./entrant.ts";
import { onlineSession, reconnect, seat } from "./fakes.ts";

const joining = (role: string) => ({ type: "join_event", event: CODE, role });
const inRound = (round: number, heat: string | null, change = {}) =>
  eventView({ phase: "round", round, heat, you: entrant(), ...change });
const ended = (code: string) => heat(code, { phase: "over", seed: "sealed until now" });

/** A page at the event's address, which has had this as the answer to its first request. */
function following(context, first) {
  const page = onlineSession(context);
  const { session, server, environment } = page;
  const followed = new FollowedEvent(session, { code: CODE, view: "main" });
  session.membership.follow(followed);
  assert.deepEqual(server.take(), [joining("spectator")]);
  server.say(first);
  const answered = () => server.say({ type: "pong", sent: environment.now(), now: 0 });
  const sent = server.take();
  answered();
  return { ...page, followed, sent, answered, shown: () => session.membership.room?.code };
}

test("opening an event enters nobody, and two taps enter once, under the new name", (context) => {
  const { followed, server, sent } = following(context, eventView());
  assert.deepEqual(sent, []);
  followed.enter("Cy");
  followed.enter("Cy");
  assert.deepEqual(server.take(), [{ type: "rename", name: "Cy" }]);
  server.say({ type: "welcome", player: "me", name: "Cy", rating: null, token: "secret", now: 0 });
  assert.deepEqual(server.take(), [joining("racer")]);
});

test("an old heat's room does not take the place of the next heat", (context) => {
  const { server, session, shown } = following(context, inRound(1, "AAA333"));
  server.say(heat("AAA333"));
  server.say(inRound(2, "CCC444"));
  server.say(ended("AAA333"));
  assert.equal(session.races.current.over, true);
  server.say(heat("CCC444"));
  server.say(ended("AAA333"));
  assert.deepEqual([shown(), session.races.current.over], ["CCC444", false]);
});

test("someone who is out watches the featured heat, whatever their old heat sends", (context) => {
  const { server, shown } = following(context, inRound(1, "AAA333", { settings: KNOCKOUT }));
  server.say(heat("AAA333"));
  server.say(inRound(2, null, { settings: KNOCKOUT, you: entrant({ out: true }) }));
  for (const code of ["CCC444", "DDD666"]) {
    server.say(progress({ round: 2, featured: code }));
    assert.deepEqual(server.take(), [{ type: "join", room: code, role: "spectator" }]);
    server.say(heat(code, { role: "spectator", seats: [seat("Bo"), seat("Cy")] }));
    server.say(ended("AAA333"));
    assert.equal(shown(), code);
  }
});

test("a page that slept through its heat is told so, and takes the next", (context) => {
  const page = following(context, inRound(1, "AAA333"));
  const { server, session, shown } = page;
  server.say(heat("AAA333"));
  assert.deepEqual(reconnect(page), [joining("spectator")]);
  server.say(inRound(2, "CCC444"));
  assert.deepEqual(server.take(), [joining("racer")]);
  assert.match(session.notices.latest.text, /ended while you were away/);
  server.say(heat("CCC444"));
  assert.equal(shown(), "CCC444");
});

test("going home from a heat hangs up, and sends no leave", (context) => {
  const { server, session } = following(context, inRound(1, "AAA333"));
  server.say(heat("AAA333"));
  session.leave();
  server.welcome();
  const sent = server.channels.flatMap((channel) => channel.sent.map(({ type }) => type));
  assert.deepEqual(new Set(sent), new Set(["ping", "hello"]));
});

test("a Leave asked for while cut off goes once, when the entry is held again", (context) => {
  const waiting = eventView({ you: entrant() });
  const { followed, server, wait, answered } = following(context, waiting);
  server.drop();
  followed.leave();
  followed.leave();
  wait(400);
  server.welcome();
  server.say(waiting);
  assert.deepEqual(server.take().slice(1), [joining("spectator"), joining("racer")]);
  answered();
  assert.deepEqual(server.take(), [{ type: "leave" }]);
});

test("a new name is news unless the entrant chose it", (context) => {
  const named = (name: string) => eventView({ you: entrant({ name }) });
  const { server, session } = following(context, named("Old"));
  server.say(named("Ada"));
  assert.equal(session.notices.latest, null);
  server.say(named("Ada L"));
  assert.match(session.notices.latest.text, /now .Ada L/);
});
