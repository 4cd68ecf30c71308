import assert from "node:assert/strict";
import { test } from "node:test";
import { scoreOf, UNSEEN } from "../src/rules/position.ts";
import { race, sitDown } from "./racer.ts";
import { movesOf, vectors } from "./vectors.ts";

test("draws show at once, and only the faces wait for the server", (t) => {
  const { play, wire, answer, answerAll, board, draw } = sitDown(t);
  draw(10);
  assert.deepEqual(play.board.waste, Array(10).fill(UNSEEN));
  assert.deepEqual(
    wire.map(({ n }) => n),
    [1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
  );
  answer();
  assert.deepEqual(play.board.waste, ["QS", ...Array(9).fill(UNSEEN)]);
  assert.equal(play.move("w>f"), "That card is still turning over.");
  assert.equal(play.move("t1>f"), null);
  answerAll();
  assert.deepEqual(play.board, board());
  assert.equal(play.awaitsFaces, false);
});

test("a card seen once never waits again", (t) => {
  const { play, answerAll, draw } = sitDown(t);
  draw(2);
  answerAll();
  play.restart();
  draw(2);
  assert.deepEqual(play.board.waste, ["QS", "9C"]);
});

for (const code of ["unavailable", "too_fast"]) {
  test(`moves refused as ${code} stay on the table, and are sent again once`, (t) => {
    const { play, wire, stored, refuse, answerAll, draw, wait } = sitDown(t);
    draw(5);
    refuse(code);
    answerAll();
    assert.deepEqual([stored.length, play.board.waste.length], [0, 5]);
    wait(1000);
    assert.equal(wire.length, 5);
    answerAll();
    assert.deepEqual([stored.length, play.unacknowledged], [5, 0]);
  });
}

test("after a reconnect, only the moves the server lacks are sent", (t) => {
  const { play, wire, answer, sendBoard, draw, wait } = sitDown(t);
  draw(2);
  answer({ deliver: false });
  wire.length = 0;
  play.disconnected();
  draw(1);
  wait(60_000);
  assert.deepEqual(wire, []);
  sendBoard();
  assert.deepEqual(
    wire.map(({ n }) => n),
    [2, 3],
  );
  assert.deepEqual(play.board.waste, ["QS", UNSEEN, UNSEEN]);
});

test("moves that a store rolled back are played into it again", (t) => {
  const { stored, sendBoard, answerAll, draw } = sitDown(t);
  draw(4);
  answerAll();
  stored.length = 1;
  sendBoard();
  answerAll();
  assert.equal(stored.length, 4);
});

test("a server that holds other moves is believed", (t) => {
  const { play, stored, board, answerAll, draw } = sitDown(t);
  draw(2);
  stored.push("t1>f");
  answerAll();
  assert.deepEqual(play.board, board());
  assert.deepEqual(play.moves, stored);
});

test("a move refused for good is taken back with all after it, and the reason is kept", (t) => {
  const { play, wire, refuse, answerAll, draw, wait } = sitDown(t);
  draw(3);
  refuse("not_racing");
  answerAll();
  wait(60_000);
  assert.deepEqual([play.moves, wire, play.overruled], [[], [], "No."]);
});

test("a burst goes out at under thirty moves a second, and all of it arrives", (t) => {
  const { wire, stored, answerAll, draw, wait } = sitDown(t, { variant: "canfield" });
  draw(100);
  for (let second = 0; second < 5; second++) {
    assert.ok(wire.length < 30);
    answerAll();
    wait(1000);
  }
  assert.equal(stored.length, 100);
});

test("a finish that is refused is not sent for ever", (t) => {
  const game = vectors("games").find(({ won }) => won);
  const { play, wire, stored, board, sendBoard, refuse } = sitDown(t, game);
  for (const move of movesOf(game).slice(0, -1)) {
    stored.push(move);
    board();
  }
  sendBoard();
  assert.equal(wire[0].move, "finish");
  refuse("not_racing");
  assert.deepEqual([wire, play.score], [[], 51]);
});

test("a win is not shown until the server has stored it", (t) => {
  const game = vectors("games").find(({ won }) => won);
  const { play, stored, board, sendBoard, answerAll } = sitDown(t, game);
  for (const move of movesOf(game).slice(0, -1)) {
    stored.push(move);
    board();
  }
  sendBoard();
  assert.deepEqual([play.score, play.finishing], [51, true]);
  answerAll();
  assert.deepEqual([play.score, play.finishing], [52, false]);
});

test("every winning line ends in one finish, through lost frames, outages and reconnects", (t) => {
  let state = 1;
  const roll = (sides) => {
    state = (state * 48271) % 2147483647;
    return state % sides;
  };
  for (const game of vectors("games").filter(({ won }) => won)) {
    const { play, wire, stored, board, ...server } = sitDown(t, game);
    const weather = () => {
      const luck = roll(12);
      if (!wire.length) server.wait(1000);
      else if (luck === 0) server.refuse("unavailable");
      else if (luck === 1) wire.shift();
      else if (luck > 2) server.answer({ deliver: luck > 3 });
      else {
        wire.length = 0;
        play.disconnected();
        server.sendBoard();
      }
    };
    const until = (done) => {
      for (let tries = 0; !done(); tries++, weather()) assert.ok(tries < 5000, game.seed);
    };
    for (const move of movesOf(game)) {
      until(() => play.score === 52 || play.move(move) === null);
      if (roll(2)) weather();
    }
    until(() => play.unacknowledged === 0);
    assert.deepEqual(stored, [...movesOf(game).slice(0, stored.length - 1), "finish"]);
    assert.deepEqual([scoreOf(play.position), play.board], [52, board()]);
  }
});

test("a dead end holds through further moves, and lifts on going back past it", (t) => {
  const { play, answerAll, draw } = sitDown(t);
  draw(2);
  answerAll();
  play.receive({ type: "stuck", race, n: 1 });
  assert.equal(play.stuck, true);
  play.undo();
  assert.equal(play.stuck, true);
  play.undo();
  assert.equal(play.stuck, false);
});

test("a hint is asked of the stored position, and shown only for the one on the table", (t) => {
  const { play, wire, answer, draw } = sitDown(t);
  draw(1);
  play.askForHint();
  assert.equal(wire.length, 1);
  answer();
  assert.deepEqual(wire, [{ type: "hint", race }]);
  play.receive({ type: "hint", race, n: 1, move: "t1>f" });
  assert.deepEqual(play.hint, { move: "t1>f" });
  draw(1);
  play.receive({ type: "hint", race, n: 1, move: "t1>f" });
  assert.equal(play.hint, null);
});

test("without undo, neither it nor restart is sent", (t) => {
  const { play, wire, draw } = sitDown(t, { undo: false });
  draw(1);
  play.undo();
  play.restart();
  assert.deepEqual([play.canUndo, wire.length], [false, 1]);
});
