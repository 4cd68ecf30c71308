// What a racer does while the server is out of reach: moves, Stop and Leave.
import assert from "node:assert/strict";
import { test } from "node:test";
import { advance, boardOf, newGame } from "../src/rules/index.ts";
import { newRoom } from "../src/session/index.ts";
import { onlineSession, room, seat } from "./fakes.ts";
import { dealSeed, openDeal } from "./vectors.ts";

const race = "one";
const CODE = "ACD346";
const SIT = { type: "join", room: CODE, role: "racer" };
const STAND = [{ ...SIT, role: "spectator" }, { type: "leave" }];
const STOP = { type: "stop", race };
const deal = openDeal("rainbow", "1");

const racing = (status = "racing", change = {}) =>
  room({
    ...{ phase: "racing", race, ends_at: 600_000, clock_ends_at: 600_000 },
    seats: [seat("me", { status }), seat("them", { status: "racing" })],
    ...change,
  });
const draws = (count) => Array(count).fill("d");
const moves = (...numbers) => numbers.map((n) => ({ type: "move", race, n, move: "d" }));
const refusal = (about, code, reason = "") => ({ type: "error", about, code, reason, message: "" });

function ack(played) {
  const { position } = played.reduce((game, move) => advance(deal, game, move), newGame(deal));
  return { type: "ack", race, n: played.length, board: boardOf(deal, position) };
}

function ownBoard(played) {
  return {
    ...ack(played),
    type: "board",
    player: "me",
    moves: played,
    deal: dealSeed("rainbow", "1"),
  };
}

/** A page that has come to the table, where the server holds `stored`. */
function atTable(context, saved = {}, stored = draws(1), view = racing()) {
  const page = onlineSession(context, undefined, saved, { code: CODE, role: "racer" });
  page.server.say(view);
  page.server.say(ownBoard(stored));
  return { ...page, play: page.session.races.current?.play };
}

/** The same, cut off, with two more draws made. */
function cutOff(context) {
  const page = atTable(context);
  page.server.drop();
  for (const move of draws(2)) assert.equal(page.play.move(move), null);
  return page;
}

function comeBack({ server, wait }) {
  wait(400);
  server.welcome();
  return server.take().slice(1);
}

/** A new page at the home address. Returns it with what it sent after `hello`. */
function openHome(context, saved) {
  const page = onlineSession(context, undefined, saved);
  return { ...page, sent: page.opening.slice(1) };
}

const notice = ({ session }) => session.notices.latest?.text ?? "";

test("moves made offline are sent by the page that a reload brings", (context) => {
  const reloaded = atTable(context, cutOff(context).saved);
  assert.deepEqual([reloaded.play.moves, reloaded.server.take()], [draws(3), moves(2, 3)]);
  reloaded.server.say(ack(draws(3)));
  assert.deepEqual([reloaded.saved.has("unsent"), notice(reloaded)], [false, ""]);
});

test("a tab that lost the seat earlier sends the moves that another made offline", (context) => {
  const first = atTable(context);
  first.server.drop(true);
  const second = atTable(context, first.saved);
  second.server.drop();
  second.play.move("d");
  first.session.connection.reopen();
  first.server.welcome();
  first.server.say(racing());
  first.server.take();
  first.server.say(ownBoard(draws(1)));
  assert.deepEqual(first.server.take(), moves(2));
});

test("moves that another tab has sent are not played twice", (context) => {
  const page = cutOff(context);
  atTable(context, page.saved).server.say(ack(draws(3)));
  comeBack(page);
  page.server.say(racing());
  page.server.say(ownBoard(draws(4)));
  assert.deepEqual([page.server.take(), page.play.moves, notice(page)], [[], draws(4), ""]);
});

test("moves that can no longer count are owned up to", (context) => {
  const { saved } = cutOff(context);
  const overtaken = atTable(context, new Map(saved), ["d", "undo"]);
  assert.deepEqual([overtaken.server.take(), overtaken.play.moves], [[], ["d", "undo"]]);
  const late = atTable(context, new Map(saved), draws(1), racing("stopped", { phase: "over" }));
  for (const page of [overtaken, late]) assert.match(notice(page), /^2 moves of yours did not/);
  const absent = atTable(context, new Map(saved), [], room({ last_race: race }));
  assert.match(notice(absent), /may not have counted/);
  for (const page of [overtaken, late, absent]) assert.equal(page.saved.has("unsent"), false);
});

test("another player's moves, and a record that cannot be read, are left alone", (context) => {
  const theirs = cutOff(context).saved.get("unsent")?.replace('"me"', '"other"');
  for (const unsent of [theirs, "{", "7", "[null]"]) {
    assert.deepEqual(atTable(context, { unsent }).play.moves, draws(1));
  }
});

for (const reload of [false, true]) {
  test(`a Stop made offline follows the moves before it${reload ? ", after a reload" : ""}`, (context) => {
    let page = cutOff(context);
    page.session.races.stop();
    assert.notEqual(page.play.move("d"), null);
    if (reload) page = atTable(context, page.saved);
    else {
      comeBack(page);
      page.server.say(racing());
      page.server.say(ownBoard(draws(1)));
    }
    assert.deepEqual([page.server.take(), page.play.stopping], [moves(2, 3), true]);
    page.server.say(ack(draws(3)));
    assert.deepEqual(page.server.take(), [STOP]);
    page.server.say(racing("stopped"));
    page.wait(30);
    assert.equal(page.saved.has("unsent"), false);
  });

  test(`a Leave made offline waits, and follows the moves${reload ? ", after a reload" : ""}`, (context) => {
    let page = cutOff(context);
    page.session.leave();
    assert.equal(page.session.heldSeats.unfinishedRoom(0), null);
    if (reload) page = openHome(context, page.saved);
    const { session, server } = page;
    assert.deepEqual(page.sent ?? comeBack(page), STAND);
    // A new room, or a search, must not overtake it.
    session.membership.open(newRoom("plain", { type: "create" }));
    server.say(refusal("join", "not_allowed", "still_racing"));
    server.say({ type: "left" });
    server.say(racing());
    server.say(ownBoard(draws(1)));
    assert.deepEqual(server.take(), [SIT, ...moves(2, 3)]);
    server.say(ack(draws(3)));
    assert.deepEqual([server.take(), session.departures.leaving], [[{ type: "leave" }], true]);
    server.say({ type: "left" });
    assert.deepEqual([server.take(), session.departures.leaving], [[{ type: "create" }], false]);
    assert.deepEqual([session.membership.room, page.saved.has("unsent")], [null, false]);
  });
}

test("a Stop made offline is sent from the home page, and the seat is kept", (context) => {
  const first = cutOff(context);
  const bystander = openHome(context, first.saved);
  first.session.races.stop();
  // A tab that was open already leaves it to the one at the table.
  bystander.server.drop();
  assert.deepEqual(comeBack(bystander), []);
  const { server, sent, saved } = openHome(context, first.saved);
  server.say(racing());
  server.say(ownBoard(draws(3)));
  assert.deepEqual([...sent, ...server.take()], [SIT, STOP]);
  server.say(racing("stopped"));
  assert.deepEqual([server.channels[0].closed, saved.has("unsent")], [true, false]);
});

test("a Leave that goes into a dead socket, or finds the store away, goes again", (context) => {
  const page = atTable(context, {}, [], room());
  const { session, server, wait } = page;
  session.leave();
  assert.deepEqual(server.take(), [{ type: "leave" }]);
  server.drop();
  assert.deepEqual(comeBack(page), STAND);
  server.say(refusal("join", "unavailable"));
  server.say({ type: "left" });
  wait(1_000);
  assert.deepEqual([server.take(), session.departures.leaving], [STAND, true]);
  server.say(room({ seats: [] }));
  server.say({ type: "left" });
  assert.deepEqual([server.take(), session.departures.leaving], [[], false]);
});

test("a Leave that was answered, taken back or long overtaken is not sent", (context) => {
  const answered = atTable(context, {}, [], room());
  answered.session.leave();
  answered.server.say({ type: "left" });
  assert.deepEqual(openHome(context, answered.saved).sent, []);

  const page = atTable(context, {}, [], room());
  page.server.drop();
  page.session.leave();
  const later = openHome(context, {});
  later.saved.set("unsent", page.saved.get("unsent"));
  page.session.membership.join({ code: CODE, role: "racer" });
  assert.deepEqual([comeBack(page), page.session.departures.leaving], [[SIT], false]);

  later.server.drop();
  later.wait(600_000);
  assert.deepEqual([comeBack(later), later.saved.has("unsent")], [[], false]);
});

test("two tabs that both carry out a Leave do not fight over the seat", (context) => {
  const page = cutOff(context);
  page.session.leave();
  comeBack(page);
  page.server.drop(true);
  page.server.welcome();
  assert.deepEqual([page.session.connection.status, page.server.take().slice(1)], ["online", []]);
});

test("a page that takes its seat back has no table until the server gives it the position", (context) => {
  const { server, session } = atTable(context);
  server.drop(true);
  session.connection.reopen();
  server.welcome();
  assert.equal(session.races.shown, null);
  server.say(racing());
  assert.equal(session.races.shown.play.position, null);
  server.say(ownBoard(draws(5)));
  assert.deepEqual(session.races.shown.play.moves, draws(5));
});
