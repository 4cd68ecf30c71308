import assert from "node:assert/strict";
import { test } from "node:test";
import { boardOf, opening, PILES, pilesOf } from "../src/rules/position.ts";
import { after } from "../src/rules/rules.ts";
import { cardBox, indexScale, layOut, overlap } from "../src/table/layout.ts";
import { follow } from "../src/table/next-scene.ts";
import { LAYOUTS, SIDES } from "../src/table/sides.ts";
import { describeMove } from "../src/table/speech.ts";
import { movesOf, openDeal, vectors } from "./vectors.ts";

function checkEverySize(layOut) {
  const fullest = (pile) => ({ s: 34, w: 34, r: 13, t: 51, f: 13 })[pile[0]];
  for (let width = 140; width < 2600; width += 53) {
    for (let height = 110; height < 1500; height += 47) {
      const layout = layOut(width, height);
      const extents = PILES.map((pile) => {
        const count = fullest(pile);
        const [a, b] = [0, count - 1].map((index) => cardBox(layout, pile, index, count));
        const size = { width: a.width + b.x - a.x, height: a.height + Math.abs(b.y - a.y) };
        return { x: a.x, y: Math.min(a.y, b.y), ...size };
      });
      for (const [index, box] of extents.entries()) {
        const where = `${PILES[index]} at ${width}x${height}`;
        assert.equal(overlap(box, { x: 0, y: 0, width, height }), box.width * box.height, where);
        for (const other of extents.slice(index + 1)) assert.equal(overlap(box, other), 0, where);
      }
    }
  }
}

for (const side of SIDES) {
  test(`on a ${side} felt of any size, the fullest piles stay on it and clear of each other`, () =>
    checkEverySize(LAYOUTS[side]));
}

test("a table for one hand has the stock in that corner, and the same cards, fan and order", () => {
  const phones = [
    [390, 560],
    [390, 690],
    [512, 390],
  ];
  for (const [width, height] of phones) {
    for (const side of ["left", "right"]) {
      const { anchors, card, fan } = LAYOUTS[side](width, height);
      const standard = layOut(width, height);
      const fromEdge = side === "left" ? anchors.s.x : width - anchors.s.x - card.width;
      assert.ok(fromEdge < 20 && anchors.s.y + card.height > height - 70, `${side} at ${height}`);
      assert.deepEqual([card, fan], [standard.card, standard.fan]);
      assert.ok(anchors.t1.x < anchors.t4.x);
    }
  }
});

test("on a phone either way up, a run of 13 shows every rank, and captions have 12 px", () => {
  const felts = { upright: [390, 560], crowded: [390, 450], tall: [390, 690], side: [512, 390] };
  for (const [name, [width, height]] of Object.entries(felts)) {
    const layout = layOut(width, height);
    assert.ok(layout.captionSize >= 12, name);
    for (let index = 0; index < 12; index++) {
      const [card, next] = [index, index + 1].map((at) => cardBox(layout, "t1", at, 13));
      // A rank is 31 hundredths of a card's width tall, and ends 37 below its top.
      const hundredth = (indexScale(layout, "t1", index, 13) * card.width) / 100;
      assert.ok(37 * hundredth <= next.y - card.y, `${name}: card ${index} is cut`);
      assert.ok(31 * hundredth >= 8.5, `${name}: card ${index} is smaller than 12 px text`);
    }
  }
});

function* boardsOf(game) {
  const deal = openDeal(game.variant, game.seed);
  let position = opening(deal);
  for (const move of movesOf(game)) {
    position = after(deal, position, move);
    yield { move, variant: deal.variant, board: boardOf(deal, position) };
  }
}

test("a spectator's table shows each board exactly, however many were skipped", () => {
  let scene = null;
  for (const [stride, game] of vectors("games").entries()) {
    for (const [index, { variant, board }] of [...boardsOf(game)].entries()) {
      if (index % ((stride % 7) + 1)) continue;
      scene = follow(variant, scene, board);
      const { piles } = scene.position;
      assert.equal(new Set(Object.values(piles).flat()).size, 52);
      const shown = PILES.map((pile) => [pile, piles[pile].map((slot) => scene.deal.faces[slot])]);
      assert.deepEqual(shown, pilesOf(board));
    }
  }
});

test("on a spectator's table the same pieces move as on the racer's", () => {
  for (const game of vectors("games")) {
    const deal = openDeal(game.variant, game.seed);
    let position = opening(deal);
    let scene = follow(deal.variant, null, boardOf(deal, position));
    const journeys = (from, to) =>
      PILES.flatMap((pile) =>
        to.piles[pile].map((slot) => PILES.find((was) => from.piles[was].includes(slot)) + pile),
      );
    for (const move of movesOf(game)) {
      const next = after(deal, position, move);
      const seen = follow(deal.variant, scene, boardOf(deal, next));
      const where = `${game.variant} ${game.seed} ${move}`;
      assert.deepEqual(journeys(scene.position, seen.position), journeys(position, next), where);
      [position, scene] = [next, seen];
    }
  }
});

test("a move is read out with the cards it brought to light", () => {
  const deal = openDeal("rainbow", "1");
  const start = { deal, position: opening(deal) };
  const said = (move) =>
    describeMove(start, move, { deal, position: after(deal, start.position, move) });
  assert.equal(said("d"), "Queen of spades.");
  assert.equal(
    said("t1>f"),
    "7 of spades to foundation. 2 of 52 up. Pile 1: 5 of diamonds. Reserve: Jack of diamonds, 12 cards.",
  );
});
