/** Where piles and cards lie on a felt of any size. Everything is in CSS pixels. */

import { FOUNDATIONS, isTableau, type PileName, TABLEAU } from "../rules/index.ts";

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

/** How much there is room to draw on a card. */
export type Detail = "tiny" | "plain" | "full";

export interface Layout {
  width: number;
  height: number;
  card: { width: number; height: number };
  detail: Detail;
  /** Zero on a thumbnail, which has no room for captions that could be read. */
  captionSize: number;
  /** The top left corner of each pile's bottom card. */
  anchors: Record<PileName, Point>;
  /** From one card of the waste's fan to the next. */
  fan: Point;
  /** The line that no tableau card passes. */
  floor: number;
  /** A darker patch that sets stock, waste and reserve apart, where they might pass for piles. */
  tray: Box | null;
}

export type LayOut = (width: number, height: number) => Layout;

/** These five are in card widths, as are the arrangements below. */
export const TALLNESS = 1.4;
export const GAP = 0.1;
export const MARGIN = 0.16;
const INDEX_STRIP = { tiny: 0.42, plain: 0.4, full: 0.32 };
export const FAN_STEP = 0.4;
const WIDEST_CARD = 156;
/** These are in pixels. A rank drawn in the narrowest strip is as tall as a capital of 12 px text. */
const NARROWEST_STRIP = 11;
const SMALLEST_TEXT = 12;
const NARROWEST_CAPTIONED_CARD = 26;

export interface Arrangement {
  across: number;
  /** The least height it needs. */
  down: number;
  /** Where the first foundation and tableau pile lie, from the left. */
  columns: number;
  fan: Point;
  /** Whether the side column lies on a tray. */
  tray?: true;
  /** `line` is a caption's height, `row` the top of the tableau, `bottom` the felt's lower edge. */
  rest(line: number, row: number, bottom: number): { s: Point; w: Point; r: Point; floor: number };
}

/** For a desktop, or a phone on its side: stock and waste at the top left, the reserve below. */
export const WIDE: Arrangement = {
  across: 7.4,
  down: 5.4,
  columns: 3.1,
  fan: { x: FAN_STEP, y: 0 },
  rest: (_line, row, bottom) => ({
    s: { x: 0, y: 0 },
    w: { x: 1.14, y: 0 },
    r: { x: 1.54, y: row },
    floor: bottom,
  }),
};

/** For a short phone or a tablet: a side column, with the stock lowest so no thumb hides the waste. */
export const UPRIGHT: Arrangement = {
  across: 5.6,
  down: 6.6,
  columns: 1.3,
  fan: { x: 0, y: FAN_STEP },
  tray: true,
  rest: (line, row) => ({
    r: { x: 0, y: 0 },
    w: { x: 0, y: row },
    s: { x: 0, y: row + TALLNESS + 2 * FAN_STEP + Math.max(0.7 * line, 2 * GAP) },
    floor: Number.POSITIVE_INFINITY,
  }),
};

/** For a tall phone: the largest cards, with stock, waste and reserve under the thumb. */
export const DEEP: Arrangement = {
  across: 4.3,
  down: 8.1,
  columns: 0,
  fan: { x: FAN_STEP, y: 0 },
  rest: (line, _row, bottom) => {
    const y = bottom - TALLNESS - 2 * line;
    return { s: { x: 0, y }, w: { x: 1.14, y }, r: { x: 3.3, y }, floor: y - 2 * GAP };
  },
};

/** The widest card with which an arrangement fits a felt. */
export const widestCard = ({ across, down }: Arrangement, width: number, height: number): number =>
  Math.min(width / (across + 2 * MARGIN), height / down);

/** Whichever arrangement gives a player the largest cards, and their width. */
export function bestArrangement(width: number, height: number): [Arrangement, number] {
  const fit = (plan: Arrangement) => Math.min(widestCard(plan, width, height), WIDEST_CARD);
  // The deep arrangement has the least room for long piles, so it must give clearly larger cards.
  const upright = fit(DEEP) > fit(UPRIGHT) * 1.15 ? DEEP : UPRIGHT;
  const plan = fit(upright) > fit(WIDE) ? upright : WIDE;
  return [plan, fit(plan)];
}

/** A player's standard table. */
export function layOut(width: number, height: number): Layout {
  const [plan, cardWidth] = bestArrangement(width, height);
  return arrange(plan, width, height, cardWidth);
}

/** One arrangement, centred across the top of a felt. */
export function arrange(
  plan: Arrangement,
  width: number,
  height: number,
  cardWidth = widestCard(plan, width, height),
): Layout {
  const unit = Math.max(Math.floor(cardWidth), 1);
  const captionSize =
    unit < NARROWEST_CAPTIONED_CARD ? 0 : Math.min(Math.max(unit * 0.18, SMALLEST_TEXT), 16);
  const line = (captionSize * 1.3) / unit;
  const row = TALLNESS + line + 0.16;
  const top = 0.2;
  const bottom = height / unit - top - GAP;
  const left = (width - plan.across * unit) / 2;
  const at = ({ x, y }: Point): Point => ({
    x: Math.round(left + x * unit),
    y: Math.round((top + y) * unit),
  });
  const { s, w, r, floor } = plan.rest(line, row, bottom);
  const inRow = (names: readonly PileName[], y: number) =>
    names.map((name, column) => [name, at({ x: plan.columns + column * (1 + GAP), y })]);
  const columns = Object.fromEntries([...inRow(FOUNDATIONS, 0), ...inRow(TABLEAU, row)]);
  const corner = at({ x: -0.12, y: r.y - 0.16 });
  const length = s.y - r.y + TALLNESS + 2 * line + 0.3;
  const tray = { ...corner, width: 1.24 * unit, height: length * unit };
  return {
    width,
    height,
    tray: plan.tray ? tray : null,
    card: { width: unit, height: Math.round(unit * TALLNESS) },
    detail: unit < 46 ? "tiny" : unit < 100 ? "plain" : "full",
    captionSize,
    anchors: { s: at(s), w: at(w), r: at(r), ...columns },
    fan: { x: Math.round(plan.fan.x * unit), y: Math.round(plan.fan.y * unit) },
    floor: at({ x: 0, y: Math.min(floor, bottom) }).y,
  };
}

/** The height of the top of a card that holds its rank and suit at their full size. */
const fullStrip = (layout: Layout): number => INDEX_STRIP[layout.detail] * layout.card.width;

/** How far below a tableau pile's first card its card at `index` lies. */
function drop(layout: Layout, index: number, count: number): number {
  if (index === 0) return 0;
  const strip = fullStrip(layout);
  const room = Math.max(layout.floor - layout.anchors.t1.y - layout.card.height, 0);
  const even = room / (count - 1);
  if (even >= Math.min(strip, NARROWEST_STRIP)) return Math.min(strip, even) * index;
  // A pile is one unbroken run, so its two ends tell all: the first card stays readable.
  const first = Math.min(strip, room / 2);
  return first + ((room - first) * (index - 1)) / Math.max(count - 2, 1);
}

/** How much a card's rank and suit must shrink to show whole above the next card of its pile. */
export function indexScale(layout: Layout, pile: PileName, index: number, count: number): number {
  if (!isTableau(pile) || index === count - 1) return 1;
  const showing = drop(layout, index + 1, count) - drop(layout, index, count);
  return Math.min(Math.round((100 * showing) / fullStrip(layout)) / 100, 1);
}

/** Whether a pile has closed up too far for a finger to pick one card from it. */
export const isClosedUp = (layout: Layout, count: number): boolean =>
  count > 2 && drop(layout, 2, count) - drop(layout, 1, count) < 16;

/** Where the card at `index` lies in a pile of `count`. For an empty pile, its place. */
export function cardBox(layout: Layout, pile: PileName, index: number, count: number): Box {
  let { x, y } = layout.anchors[pile];
  const height = Math.max(index, 0);
  if (isTableau(pile)) {
    y += drop(layout, height, count);
  } else if (pile === "w") {
    const fanned = Math.max(height - Math.max(count - 3, 0), 0);
    x += fanned * layout.fan.x;
    y += fanned * layout.fan.y;
  } else if (pile === "s" || pile === "r") {
    y -= Math.floor(height / (pile === "s" ? 9 : 4)) * Math.ceil(layout.card.width * 0.025);
  }
  return { x, y: Math.floor(y), ...layout.card };
}

/** Everywhere that counts as a pile, to a finger or a dropped card. */
export function pileBox(layout: Layout, pile: PileName): Box {
  const { x, y } = layout.anchors[pile];
  const slack = (layout.card.width * GAP) / 2;
  const fan = pile === "w" ? layout.fan : { x: 0, y: 0 };
  const height = isTableau(pile) ? layout.floor - y : layout.card.height + 2 * fan.y;
  return {
    x: x - slack,
    y: y - slack,
    width: layout.card.width + 2 * fan.x + 2 * slack,
    height: height + 2 * slack,
  };
}

export const contains = (box: Box, { x, y }: Point): boolean =>
  x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;

export function overlap(a: Box, b: Box): number {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(across, 0) * Math.max(down, 0);
}
