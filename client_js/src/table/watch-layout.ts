/** Where piles lie on a board that is only watched. No finger needs room, so cards fill the felt. */

import {
  type Arrangement,
  arrange,
  DEEP,
  FAN_STEP,
  type Layout,
  type Point,
  TALLNESS,
  UPRIGHT,
  widestCard,
} from "./layout.ts";

/** Stock and reserve side by side over the waste, on a tray. Piles close up after four cards. */
const COMPACT: Arrangement = {
  across: 6.85,
  down: 4.6,
  columns: 2.55,
  fan: { x: FAN_STEP, y: 0 },
  rest: (line, row, bottom) => ({
    s: { x: 0, y: 0 },
    r: { x: 1.2, y: 0 },
    w: { x: 0.2, y: row + line },
    floor: bottom,
  }),
};

const PLANS = [COMPACT, UPRIGHT, { ...DEEP, down: 7 }];
/** How far apart the piles may move to use up spare width, as a multiple of their usual spacing. */
const MOST_SPREAD = 1.4;
/** In card widths. */
const TRAY_MARGIN = 0.12;
const EDGE = 0.25;

/** The lowest point of the stock's two lines of caption, or of the waste. */
function lowest({ anchors, card, captionSize }: Layout): number {
  return Math.max(anchors.s.y + 2.8 * captionSize, anchors.w.y) + card.height;
}

/** Captions do not shrink with the cards, so on a small felt the cards must give way to them. */
function fitted(plan: Arrangement, width: number, height: number): Layout {
  let layout = arrange(plan, width, height, widestCard(plan, width, height));
  while (lowest(layout) > height && layout.card.width > 1) {
    layout = arrange(plan, width, height, layout.card.width - 1);
  }
  return layout;
}

function spread(layout: Layout): Layout {
  const { width, card, anchors, tray } = layout;
  const middle = (width - card.width) / 2;
  const room = (middle - EDGE * card.width) / (middle - anchors.s.x);
  const factor = Math.min(Math.max(room || 1, 1), MOST_SPREAD);
  const moved = ({ x, y }: Point) => ({ x: Math.round(middle + (x - middle) * factor), y });
  const piles = Object.entries(anchors).map(([pile, point]) => [pile, moved(point)]);
  return {
    ...layout,
    anchors: Object.fromEntries(piles),
    tray: tray && { ...tray, x: tray.x + moved(anchors.s).x - anchors.s.x },
  };
}

function withTray(layout: Layout): Layout {
  const { s, r, w } = layout.anchors;
  const unit = layout.card.width;
  const margin = TRAY_MARGIN * unit;
  const size = {
    width: r.x - s.x + unit + 2 * margin,
    height: w.y - s.y + TALLNESS * unit + 2 * margin,
  };
  return { ...layout, tray: { x: s.x - margin, y: s.y - margin, ...size } };
}

export function layOutToWatch(width: number, height: number): Layout {
  const layouts = PLANS.map((plan) => fitted(plan, width, height));
  const best = layouts.reduce((a, b) => (b.card.width > a.card.width ? b : a));
  return best === layouts[0] ? withTray(spread(best)) : spread(best);
}
