// A racer's game, with the server's part played by the test.
import assert from "node:assert/strict";
import { Play } from "../src/play/play.ts";
import { advance, newGame } from "../src/rules/game.ts";
import { carryText } from "../src/rules/moves.ts";
import { boardOf } from "../src/rules/position.ts";
import { after, legalCarries } from "../src/rules/rules.ts";
import { dealSeed, openDeal } from "./vectors.ts";

export const race = "race";

export const faceUp = (board) =>
  [board.reserve_top, board.waste, board.tableau].flat(2).filter(Boolean);

/** What the rules let a racer have early, found by trying every move. */
function cardsAhead(deal, position) {
  const { s, r } = position.piles;
  const takesReserve = (carry) => after(deal, position, carryText(carry)).piles.r.length < r.length;
  const stock = s.slice(-4 * deal.variant.draw).reverse();
  return {
    stock: stock.map((slot) => deal.faces[slot]),
    reserve: (legalCarries(deal, position).some(takesReserve) && deal.faces[r.at(-2)]) || null,
  };
}

/** A racer, and the far end of their socket, which answers only when the test says so. */
export function sitDown(t, { variant = "rainbow", seed = "1", undo = true, ahead = false } = {}) {
  t.mock.timers.reset();
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const deal = openDeal(variant, seed);
  const wire = [];
  const stored = [];
  const lost = [];
  const seen = new Set();
  /** Every card that has come early. */
  const early = new Set();
  const drafted = { moves: [], stop: false };
  const draft = { read: () => drafted, write: (change) => Object.assign(drafted, change) };
  const send = (request) => wire.push(request);
  const newPlay = () => new Play({ race, variant, undo, draft, send, lost: (n) => lost.push(n) });
  let play = newPlay();

  /** Tests change `stored` as they please, so this plays it on from where it last differed. */
  const line = [{ move: "", game: newGame(deal) }];
  function position() {
    for (const [index, move] of stored.entries()) {
      if (line[index + 1]?.move === move) continue;
      line.splice(index + 1, Infinity, { move, game: advance(deal, line[index].game, move) });
    }
    return line[stored.length].game.position;
  }

  function board() {
    const view = boardOf(deal, position());
    for (const card of faceUp(view)) seen.add(card);
    return view;
  }

  const offer = () => ahead && { ahead: cardsAhead(deal, position()) };

  function deliver(message) {
    for (const card of Object.values(message.ahead ?? {}).flat()) early.add(card);
    play.receive(message);
  }

  function sendBoard() {
    board();
    const { reserve, stock, ...rest } = dealSeed(variant, seed);
    const hide = (cards) => cards.map((card) => (seen.has(card) ? card : null));
    const known = { ...rest, reserve: hide(reserve), stock: hide(stock) };
    deliver({ type: "board", race, moves: [...stored], deal: known, ...offer() });
  }

  function refuse(code) {
    play.receive({ type: "error", race, n: wire.shift().n, code, message: "No." });
    if (code !== "unavailable") sendBoard();
  }

  /** Returns the ack. */
  function answer(options = { deliver: true }) {
    const { n, move } = wire[0];
    if (n > stored.length + 1 || (stored[n - 1] ?? move) !== move) return refuse("out_of_order");
    wire.shift();
    stored[n - 1] = move;
    const ack = { type: "ack", race, n: stored.length, board: board(), ...offer() };
    if (options.deliver) deliver(ack);
    return ack;
  }

  function answerAll() {
    while (wire.length) answer();
  }

  /** Returns the new page's game. What the old one had on its way is lost. */
  function reload() {
    play.close();
    wire.length = 0;
    play = newPlay();
    sendBoard();
    return play;
  }

  const draw = (times) => Array.from({ length: times }, () => assert.equal(play.move("d"), null));
  const wait = (ms) => t.mock.timers.tick(ms);
  sendBoard();
  const server = { wire, stored, early, board, sendBoard, refuse, answer, answerAll };
  return { play, deal, lost, draw, wait, reload, ...server };
}
