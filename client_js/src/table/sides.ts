/** Tables for one hand, with the stock and the waste in the corner that its thumb reaches. */

import { PILES } from "../rules/index.ts";
import {
  type Arrangement,
  arrange,
  bestArrangement,
  FAN_STEP,
  GAP,
  type LayOut,
  type Layout,
  layOut,
  MARGIN,
  pileBox,
  TALLNESS,
  UPRIGHT,
  WIDE,
} from "./layout.ts";

export const SIDES = ["standard", "left", "right"] as const;
export type Side = (typeof SIDES)[number];

/** An arrangement with its stock, waste and reserve brought down to the felt's lower edge. */
function lowered(plan: Arrangement): Arrangement {
  if (plan !== WIDE && plan !== UPRIGHT) return plan;
  return {
    ...plan,
    rest(line, row, bottom) {
      const { s, w, r, floor } = plan.rest(line, row, bottom);
      const y = bottom - TALLNESS - 2 * line - GAP;
      if (plan === WIDE) {
        return { s: { ...s, y }, w: { ...w, y }, r: { x: w.x + FAN_STEP, y: y - row }, floor };
      }
      const drop = Math.max(y - s.y, 0);
      return {
        s: { ...s, y: s.y + drop },
        w: { ...w, y: w.y + drop },
        r: { ...r, y: drop },
        floor,
      };
    },
  };
}

/** The same layout, with each pile moved along by `by`. */
function slid(layout: Layout, by: (pile: (typeof PILES)[number]) => number): Layout {
  const { anchors, tray } = layout;
  const moved = PILES.map((pile) => {
    const { x, y } = anchors[pile];
    return [pile, { x: Math.round(x + by(pile)), y }];
  });
  return {
    ...layout,
    anchors: Object.fromEntries(moved),
    tray: tray && { ...tray, x: tray.x + by("s") },
  };
}

const forLeftHand: LayOut = (width, height) => {
  const [plan, cardWidth] = bestArrangement(width, height);
  const layout = arrange(lowered(plan), width, height, cardWidth);
  // On a screen much wider than the table, no thumb is in question and the table stays in view.
  const spare = Math.min(layout.anchors.s.x - MARGIN * cardWidth, cardWidth);
  return slid(layout, () => -Math.max(spare, 0));
};

/**
 * The mirror image, but for two things. The four columns keep their order, which their keys follow,
 * and the waste still fans to the right, where it leaves each card's rank and suit showing.
 */
const forRightHand: LayOut = (width, height) => {
  const layout = forLeftHand(width, height);
  const box = (pile: (typeof PILES)[number]) => pileBox(layout, pile);
  return slid(layout, (pile) => {
    const [first, last] = pile.length === 1 ? [box(pile), box(pile)] : [box("t1"), box("t4")];
    return width - first.x - last.x - last.width;
  });
};

export const LAYOUTS: Record<Side, LayOut> = {
  standard: layOut,
  left: forLeftHand,
  right: forRightHand,
};
