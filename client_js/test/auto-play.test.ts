import assert from "node:assert/strict";
import { test } from "node:test";
import { AutoPlay } from "../src/play/auto-play.ts";
import { DECK } from "../src/rules/cards.ts";
import { faceUpSlots, nextUp, opening } from "../src/rules/position.ts";
import { after } from "../src/rules/rules.ts";
import { isSureWin, safeMove } from "../src/rules/safe.ts";
import { variantNamed } from "../src/rules/variants.ts";
import { sitDown } from "./racer.ts";
import { movesOf, openDeal, vectors } from "./vectors.ts";

/** The base rank is the Queen. The reserve's top is one, and so is the first pile. */
const QUEENS = { variant: "canfield", seed: "2021", ahead: true };
const FOLLOWED = ["d", "r>f", "t1>f"];

function sitWithHelp(t, game = QUEENS) {
  const racer = sitDown(t, game);
  const saved = new Map();
  const storage = { get: (key) => saved.get(key) ?? null, set: (key, it) => saved.set(key, it) };
  const player = { wanted: true, holding: false };
  const options = { storage, wanted: () => player.wanted, holding: () => player.holding };
  const helped = (play) => new AutoPlay(play, options);
  function pass(seconds, online = true) {
    for (let step = 0; step < seconds * 10; step++) {
      if (online) racer.answerAll();
      racer.wait(100);
    }
  }
  return { ...racer, auto: helped(racer.play), helped, player, pass };
}

/** A position with Aces as the base rank. Piles are lists of cards, and `up` is by suit, CDHS. */
function lay(variant, up, lists, redeals = variantNamed(variant).redeals) {
  const slots = (cards) => cards.map((card) => DECK.indexOf(card));
  const piles = { s: [], w: [], r: [], t1: [], t2: [], t3: [], t4: [] };
  for (const [pile, cards] of Object.entries(lists)) piles[pile] = slots(cards.split(" "));
  for (const [suit, length] of up.entries()) {
    piles[`f${"CDHS"[suit]}`] = slots(Array.from({ length }, (_, i) => nextUp("AS", suit, i)));
  }
  return [
    { variant: variantNamed(variant), base: "AS", faces: DECK },
    { piles, redeals },
  ];
}

test("a card is safe only when nothing could be built on it, or need it in its place", () => {
  const safe = (...position) => safeMove(...lay(...position));
  assert.equal(safe("rainbow", [4, 4, 4, 4], { t1: "5C" }), "t1>f");
  // The red 4 could go up itself, and the black 3s are up.
  assert.equal(safe("rainbow", [4, 3, 4, 3], { t1: "5C" }), "t1>f");
  assert.equal(safe("rainbow", [4, 3, 4, 1], { t1: "5C" }), null);
  assert.equal(safe("rainbow", [4, 2, 4, 4], { t1: "5C" }), null);
  // A King goes on an Ace, except where nothing is built on the base rank.
  assert.equal(safe("rainbow", [0, 1, 1, 1], { t1: "AC" }), null);
  assert.equal(safe("canfield", [0, 1, 1, 1], { t1: "AC" }), "t1>f");

  const even = [4, 4, 4, 4];
  assert.equal(safe("rainbow", even, { w: "5C", s: "KD" }), "w>f");
  assert.equal(safe("canfield", even, { w: "5C", s: "KD" }), null);
  assert.equal(safe("canfield", even, { w: "5C" }), "w>f");
  assert.equal(safe("rainbow-fan", even, { w: "5C", r: "5D", t1: "5H" }), null);
  assert.equal(safe("rainbow-fan", even, { t1: "6D 5C" }), "t1>f");
});

test("a win is sure only if every order of the face-down cards gives it", () => {
  const sure = (lists, redeals) => isSureWin(...lay("rainbow", [10, 13, 13, 13], lists, redeals));
  // As they lie these would win in one pass, but in another order they need two.
  assert.equal(sure({ s: "KC QC JC" }, 0), false);
  assert.equal(sure({ s: "KC QC JC" }, 1), true);
  assert.equal(sure({ w: "JC QC KC" }, 1), true);
  assert.equal(sure({ w: "JC QC KC" }, 0), false);
  assert.equal(isSureWin(...lay("canfield", [10, 13, 13, 13], { w: "JC QC KC" })), false);
});

test("no face-down card, seen or not, changes what is played", () => {
  const found = { safe: 0, sure: 0 };
  for (const game of vectors("games").filter((_, index) => index % 3 === 0)) {
    const deal = openDeal(game.variant, game.seed);
    let position = opening(deal);
    for (const move of movesOf(game).slice(0, -1)) {
      position = after(deal, position, move);
      const showing = faceUpSlots(position);
      const faces = deal.faces.map((face, slot) => (showing.includes(slot) ? face : null));
      const verdict = (known) => [safeMove(known, position), isSureWin(known, position)];
      const [safe, sure] = verdict(deal);
      assert.deepEqual(verdict({ ...deal, faces }), [safe, sure]);
      found.safe += Boolean(safe);
      found.sure += sure;
    }
  }
  assert.ok(found.safe > 30 && found.sure > 30);
});

test("safe cards follow a move of the player's, and nothing else", (t) => {
  const { auto, stored, player, pass } = sitWithHelp(t);
  pass(30);
  assert.deepEqual(stored, []);
  player.wanted = false;
  auto.move("d");
  pass(1);
  player.wanted = true;
  pass(1);
  assert.deepEqual(stored, ["d"]);
  auto.move("d");
  pass(1);
  assert.deepEqual([stored, auto.busy], [["d", ...FOLLOWED], false]);
  auto.move("restart");
  pass(30);
  assert.equal(stored.at(-1), "restart");
});

test("one undo takes them back with the move, on a reloaded page too, and they stay", (t) => {
  const { auto, stored, helped, reload, pass } = sitWithHelp(t);
  auto.move("d");
  pass(1);
  const play = reload();
  const next = helped(play);
  next.move("undo");
  pass(30);
  assert.deepEqual([stored.slice(3), play.canUndo], [["undo", "undo", "undo"], false]);

  // The same card sent up by hand is a move of the player's own.
  next.move("d");
  next.move("r>f");
  pass(1);
  next.move("undo");
  pass(1);
  assert.deepEqual([stored.slice(6), play.board.stock], [[...FOLLOWED, "undo", "undo"], 31]);
});

test("a quick draw lets them go first, and an undo in their midst ends them", (t) => {
  const { auto, play, wait, pass } = sitWithHelp(t);
  auto.move("d");
  wait(240);
  auto.move("undo");
  pass(1);
  assert.deepEqual(play.moves, ["d", "r>f", "undo", "undo"]);
  auto.move("d");
  auto.move("d");
  assert.deepEqual(play.moves.slice(4), [...FOLLOWED, "d"]);
});

test("they wait while cards are held, but not for a racer who may have gone", (t) => {
  const { auto, play, player, pass } = sitWithHelp(t);
  const holdFor = (seconds) => {
    auto.move("d");
    player.holding = true;
    pass(seconds);
    player.holding = false;
  };
  holdFor(10);
  pass(1);
  holdFor(2);
  assert.deepEqual(play.moves, ["d", "d"]);
  pass(1);
  assert.deepEqual(play.moves, ["d", ...FOLLOWED]);
});

test("offline they are played and kept, and moves from elsewhere end them", (t) => {
  const offline = sitWithHelp(t);
  offline.play.disconnected();
  offline.auto.move("d");
  offline.pass(1, false);
  offline.sendBoard();
  offline.answerAll();
  assert.deepEqual(offline.stored, FOLLOWED);

  const { auto, stored, answerAll, sendBoard, pass } = sitWithHelp(t);
  auto.move("d");
  answerAll();
  stored.push("undo");
  sendBoard();
  pass(1);
  assert.deepEqual(stored, ["d", "undo"]);
});

test("a sure win is played out through stray taps, though each new card waits", (t) => {
  let playedOut = 0;
  for (const game of vectors("games").filter(({ won }) => won)) {
    const { auto, play, deal, player, pass, answerAll, wait } = sitWithHelp(t, {
      ...game,
      undo: false,
    });
    for (const move of movesOf(game)) {
      player.wanted = isSureWin(deal, after(deal, play.position, move));
      auto.move(move);
      if (player.wanted) break;
      answerAll();
      wait(1000);
    }
    pass(0.3);
    playedOut += auto.playingOut;
    for (let second = 0; second < 30 && auto.playingOut; second++) {
      const made = play.moves.length;
      auto.move("d");
      assert.equal(play.moves.length, made);
      pass(0.5, false);
      pass(0.5);
    }
    pass(2);
    assert.equal(play.score, 52, game.seed);
  }
  assert.ok(playedOut >= 5);
});
