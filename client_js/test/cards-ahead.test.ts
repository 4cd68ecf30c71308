import assert from "node:assert/strict";
import { test } from "node:test";
import { advance, newGame } from "../src/rules/game.ts";
import { carryText } from "../src/rules/moves.ts";
import { boardOf, UNSEEN } from "../src/rules/position.ts";
import { legalCarries } from "../src/rules/rules.ts";
import { faceUp, sitDown } from "./racer.ts";
import { dealSeed, movesOf, openDeal, vectors } from "./vectors.ts";

const { stock } = dealSeed("rainbow", "1");

/** A game's moves, with seeded detours that come back by undo, or by restart and playing again. */
function withDetours(game, seed) {
  let state = seed;
  const moves = movesOf(game).slice(0, 70);
  return moves.flatMap((move, index) => {
    state = (state * 48271) % 2147483647;
    if (index === state % 120) return [move, "restart", ...moves.slice(0, index + 1)];
    return state % 9 ? [move] : [move, "undo", move];
  });
}

for (const late of [0, 1]) {
  test(`with acks ${late} late, only a card not sent waits, and none is known unturned`, (t) => {
    let atOnce = 0;
    const waited = [];
    for (const [index, game] of vectors("games").entries()) {
      const { play, deal, early, wire, answer, wait } = sitDown(t, { ...game, ahead: true });
      let truth = newGame(deal);
      const seen = new Set([deal.base, ...faceUp(play.board)]);
      for (const move of withDetours(game, index + 1)) {
        const where = `${game.variant} ${game.seed}, move ${play.moves.length + 1}`;
        if (play.move(move)) {
          assert.ok(play.awaitsFaces, where);
          answer();
          assert.equal(play.move(move), null, where);
        }
        if (play.finishing) break;
        truth = advance(deal, truth, move);
        const shown = faceUp(play.board);
        for (const [place, card] of faceUp(boardOf(deal, truth.position)).entries()) {
          if (seen.has(card)) continue;
          seen.add(card);
          assert.equal(shown[place], early.has(card) ? card : UNSEEN, where);
          if (early.has(card)) atOnce++;
          else waited.push(deal.faces.indexOf(card));
        }
        while (wire.length > late) answer();
        wait(1000);
        const unturned = play.deal.faces.filter((face) => face && !seen.has(face));
        assert.deepEqual(unturned, [], where);
      }
    }
    assert.ok(atOnce > 1000);
    // A late ack can hold up only a card of the reserve, whose slots are the first 13.
    assert.deepEqual(late ? waited.filter((slot) => slot >= 13) : waited, []);
  });
}

test("the fifth draw without an answer waits, and turns with the first answer", (t) => {
  const { play, answer, draw } = sitDown(t, { ahead: true });
  draw(6);
  assert.deepEqual(play.board.waste, [...stock.slice(0, 4), UNSEEN, UNSEEN]);
  answer();
  assert.deepEqual(play.board.waste, [...stock.slice(0, 5), UNSEEN]);
});

test("an old ack that comes again, and a store that rolls back, misplace no card", (t) => {
  const { play, stored, answer, answerAll, sendBoard, draw } = sitDown(t, { ahead: true });
  draw(3);
  const first = answer();
  answerAll();
  play.receive(first);
  stored.length = 1;
  sendBoard();
  draw(5);
  assert.deepEqual(play.board.waste, [...stock.slice(0, 7), UNSEEN]);
  answerAll();
  assert.deepEqual(play.board.waste, stock.slice(0, 8));
});

test("a reloaded page has cards ahead with its board, and they outlast a lost socket", (t) => {
  const { answerAll, draw, reload } = sitDown(t, { ahead: true });
  draw(2);
  answerAll();
  const play = reload();
  play.disconnected();
  draw(4);
  assert.deepEqual(play.board.waste, stock.slice(0, 6));
});

test("offline moves with a card that only the last page was sent outlast a reload", (t) => {
  // The sixth card of this stock can be played, and the board at the deal brings only four.
  const seed = ["1", "2", "3", "4", "5", "6", "7", "8", "9"].find((each) => sixthCarry(each));
  const { play, stored, lost, answerAll, draw, reload } = sitDown(t, { seed, ahead: true });
  draw(2);
  play.restart();
  answerAll();
  play.disconnected();
  draw(6);
  assert.equal(play.move(sixthCarry(seed)), null);
  draw(1);
  reload();
  assert.equal(reload().move("d"), "That card is still turning over.");
  answerAll();
  assert.deepEqual([stored, lost], [play.moves, []]);
});

function sixthCarry(seed) {
  const deal = openDeal("rainbow", seed);
  const { position } = [..."dddddd"].reduce((game) => advance(deal, game, "d"), newGame(deal));
  const carry = legalCarries(deal, position).find(({ from }) => from === "w");
  return carry && carryText(carry);
}
