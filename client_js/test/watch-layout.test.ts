import assert from "node:assert/strict";
import { test } from "node:test";
import { PILES } from "../src/rules/index.ts";
import { cardBox, layOut, overlap } from "../src/table/layout.ts";
import { layOutToWatch } from "../src/table/watch-layout.ts";

const LENGTHS = [90, 130, 180, 240, 280, 380, 470, 640, 940, 1900];
const SIZES = LENGTHS.flatMap((width) => LENGTHS.map((height) => [width, height]));

test("a watched board keeps its piles apart and on the felt, however long they are", () => {
  for (const [width, height] of SIZES) {
    const layout = layOutToWatch(width, height);
    const at = `${width} by ${height}`;
    const tops = PILES.map((pile) => cardBox(layout, pile, "sr".includes(pile) ? 0 : 23, 24));
    for (const [index, box] of tops.entries()) {
      assert.ok(box.x >= 0 && box.x + box.width <= width, at);
      assert.ok(box.y >= 0 && box.y + box.height <= height, at);
      assert.ok(
        tops.slice(0, index).every((other) => overlap(box, other) === 0),
        at,
      );
    }
    const passCounter = layout.anchors.s.y + layout.card.height + 2.65 * layout.captionSize;
    assert.ok(passCounter <= height, at);
  }
});

test("in the panels of a race for two, cards are larger than a player's layout would make them", () => {
  for (const [width, height] of [
    [378, 210],
    [626, 470],
    [944, 570],
  ]) {
    assert.ok(layOutToWatch(width, height).card.width > 1.05 * layOut(width, height).card.width);
  }
});
