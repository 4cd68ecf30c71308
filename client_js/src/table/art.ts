/** The cards' faces, as SVG on a 100 by 140 grid. Ranks are drawn, so no font can change them. */

import { type Card, rankOf, suitOf } from "../rules/index.ts";
import type { Detail } from "./layout.ts";

/** Strokes in a box 20 wide and 28 tall, from Ace to King. */
const RANK_STROKES = [
  "M0 28 10.5 0 21 28M4 20H17",
  "M1 7C2-2 19-3 19 8 19 15 6 19 1 28H20",
  "M2 0H18L8 11C23 9 23 28 10 28 5 28 2 26 1 23",
  "M15 28V0L0 20H21",
  "M18 0H4L2 13C10 7 20 11 20 19 20 30 4 31 1 23",
  "M16 1C6-2 1 6 1 19a9.5 9 0 0 0 19 0 9.5 8.5 0 0 0-19 0",
  "M1 0H19L7 28",
  "M10 13a7.5 6.5 0 0 1 0-13 7.5 6.5 0 0 1 0 13 9.5 7.5 0 0 0 0 15 9.5 7.5 0 0 0 0-15",
  "M5 27C15 30 20 22 20 9a9.5 9 0 0 0-19 0 9.5 8.5 0 0 0 19 0",
  "M-1 4 4 0V28M13 10a8 10 0 0 1 16 0v8a8 10 0 0 1-16 0Z",
  "M8 0H17V19C17 31 2 31 1 21",
  "M0 14a11 14 0 0 1 22 0 11 14 0 0 1-22 0M13 19 23 29",
  "M2 0V28M19 0 2 17M8 12 20 28",
];

/** Shapes in a box of 100, in the order clubs, diamonds, hearts, spades. */
const SUIT_SHAPES = [
  "M36 43A23 23 0 1 1 64 43 23 23 0 1 1 54 69C55 83 59 91 67 98H33C41 91 45 83 46 69A23 23 0 1 1 36 43Z",
  "M50 0Q68 28 91 50 68 72 50 100 32 72 9 50 32 28 50 0Z",
  "M50 96C30 72 3 56 3 31 3 16 14 6 27 6 38 6 46 13 50 23 54 13 62 6 73 6 86 6 97 16 97 31 97 56 70 72 50 96Z",
  "M50 1C68 24 95 38 95 60 95 73 85 80 75 80 66 80 58 76 54 69 55 83 59 91 67 98H33C41 91 45 83 46 69 42 76 34 80 25 80 15 80 5 73 5 60 5 38 32 24 50 1Z",
];

/** For ranks 2 to 10: the rows with a pip on each side, then the rows with one in the middle. */
const PIP_ROWS: [sides: number[], middle: number[]][] = [
  [[], [0, 6]],
  [[], [0, 3, 6]],
  [[0, 6], []],
  [[0, 6], [3]],
  [[0, 3, 6], []],
  [[0, 3, 6], [1.5]],
  [
    [0, 3, 6],
    [1.5, 4.5],
  ],
  [[0, 2, 4, 6], [3]],
  [
    [0, 2, 4, 6],
    [1, 5],
  ],
];

const shape = (paint: string, d: string) => `<path class="${paint}" d="${d}"/>`;

const SHOULDERS =
  shape("suit", "M15 132C15 112 28 103 50 103S85 112 85 132Z") +
  shape("gold", "M29 107Q50 98 71 107L68 112Q50 104 32 112Z");
const HEAD = shape("skin", "M36 72H64V86A14 15 0 0 1 36 86Z");
const EYES = shape("ink", "M42 83a1.7 2 0 1 1 .1 0ZM58 83a1.7 2 0 1 1 .1 0Z");

const COURTS = [
  shape("hair", "M33 70H67V90Q71 96 64 98H36Q29 96 33 90Z") +
    SHOULDERS +
    HEAD +
    shape("gold", "M55 63C57 50 68 45 81 46 78 57 70 64 55 66Z") +
    shape("suit", "M30 72C25 60 40 55 52 56S73 63 69 72Z") +
    shape("gold", "M32 70H68V75H32Z") +
    shape("ink", "M45 92Q50 95 55 91 51 98 45 92Z"),
  shape(
    "hair",
    "M34 69H66C72 80 68 90 75 100 74 110 60 110 50 108 40 110 26 110 25 100 32 90 28 80 34 69Z",
  ) +
    SHOULDERS +
    HEAD +
    shape("hair", "M35 70H65V82Q55 79 50 73 45 79 35 82Z") +
    shape("gold", "M35 71 31 56 42 63 50 51 58 63 69 56 65 71ZM50 53a3 3 0 1 1 .1 0Z") +
    shape("lips", "M45 92Q50 90 55 92 50 98 45 92Z"),
  shape("hair", "M32 70H68V92H32Z") +
    SHOULDERS +
    HEAD +
    shape("hair", "M35 85Q41 92 50 87 59 92 65 85 67 104 50 112 33 104 35 85Z") +
    shape("skin", "M45 94H55Q50 99 45 94Z") +
    shape("gold", "M31 74 28 51 40 61 50 46 60 61 72 51 69 74Z") +
    shape("suit", "M50 61 54 66 50 71 46 66Z"),
];

function pip(suit: number, x: number, y: number, size: number, paint = "suit"): string {
  const place = `translate(${x - size / 2} ${y - size / 2})scale(${size / 100})`;
  return `<path class="${paint}" transform="${place}" d="${SUIT_SHAPES[suit]}"/>`;
}

const rankMark = (rank: number, place: string) =>
  `<path class="rank" transform="${place}" d="${RANK_STROKES[rank]}"/>`;

function pips(rank: number, suit: number): string {
  const rows = PIP_ROWS[rank - 1];
  if (!rows) return pip(suit, 50, 80, 56);
  const y = (row: number) => 49 + row * 11.5;
  const size = rank > 7 ? 21 : 24;
  const sides = rows[0].map((row) => pip(suit, 27, y(row), size) + pip(suit, 73, y(row), size));
  return sides.join("") + rows[1].map((row) => pip(suit, 50, y(row), size)).join("");
}

function court(rank: number, suit: number): string | null {
  const figure = COURTS[rank - 10];
  if (!figure) return null;
  const arch = shape("tint", "M8 132V82A42 40 0 0 1 92 82V132Z");
  return arch + figure + EYES + pip(suit, 50, 122, 14, "paper");
}

const svg = (body: string) => `<svg viewBox="0 0 100 140" aria-hidden="true">${body}</svg>`;

const group = (part: string, body: string) => `<g class="${part}">${body}</g>`;

/**
 * Small cards get a large index and one large pip; only a large card has room for all of its own.
 * The parts are named so that felt.css can fit them to what shows of a covered card.
 */
export function faceArt(card: Card, detail: Detail): string {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  const full = detail === "full";
  const size = { tiny: 1.05, plain: 0.94, full: 0.66 }[detail];
  const plain = full ? pips(rank, suit) : pip(suit, 50, 90, 64);
  return svg(
    group("index-rank", rankMark(rank, `translate(9 8)scale(${size})`)) +
      group("index-suit", full ? pip(suit, 83, 17, 20) : pip(suit, 78, 21, 31 * size)) +
      group("edge-suit", full ? pip(suit, 17, 44, 20) : pip(suit, 20, 60, 30)) +
      group("picture", (detail !== "tiny" && court(rank, suit)) || plain),
  );
}

/** The outline of the card that an empty foundation is waiting for. */
export function outlineArt(card: Card): string {
  const rank = rankOf(card);
  const mark = rankMark(rank, `translate(${rank === 9 ? 30 : 35} 24)scale(1.45)`);
  return svg(mark + pip(suitOf(card), 50, 100, 40));
}

export const TURN_OVER_ART = svg(shape("rank", "M70 58A23 23 0 1 0 73 73M72 42V59H55"));
export const SPENT_ART = svg(shape("rank", "M35 55 65 85M65 55 35 85"));
