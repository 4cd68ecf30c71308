import { useEffect, useRef, useState } from "preact/hooks";
import {
  type Deal,
  faceOf,
  foundationOf,
  type PileName,
  type Position,
  readCarry,
} from "../rules/index.ts";
import { useSize } from "../ui/index.ts";
import type { Mistake } from "./mistakes.ts";

/** A pile, and how many cards from its top the arrow's end lies. */
type End = [pile: PileName, cards: number];

function endsOf(deal: Deal, { piles }: Position, move: string): [from: End, to: End] {
  const drawn: [PileName, PileName] = piles.s.length ? ["s", "w"] : ["w", "s"];
  const { from, to, cards } = readCarry(move) ?? { from: drawn[0], to: drawn[1], cards: 1 };
  const target = to === "f" ? foundationOf(faceOf(deal, piles[from].at(-1)) ?? "") : to;
  return [
    [from, cards],
    [target, 1],
  ];
}

/** The middle of what shows of a card or an empty place. Its style says so even while it slides. */
function pointOf(felt: HTMLElement, { piles }: Position, [pile, cards]: End): DOMPoint {
  const place = (kind: string) => felt.querySelector<HTMLElement>(`${kind}[data-pile="${pile}"]`);
  const card = (depth: number) => place(`.card[data-index="${piles[pile].length - depth}"]`);
  const corner = (element: HTMLElement | null) => new DOMMatrix(element?.style.transform);
  const element = card(cards) ?? place(".mat");
  const { e: x, f: y } = corner(element);
  const showing = cards > 1 ? corner(card(cards - 1)).f - y : (element?.offsetHeight ?? 0) * 1.2;
  return new DOMPoint(x + (element?.offsetWidth ?? 0) / 2, felt.offsetTop + y + showing / 2);
}

/** A curved shaft and an open head. It bends to one `side`, so that two on one path both show. */
function arrow(from: DOMPoint, to: DOMPoint, side: number): string[] {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const bend = [
    from.x + across / 2 - side * down * 0.2,
    from.y + down / 2 + side * across * 0.2,
  ] as const;
  const heading = Math.atan2(to.y - bend[1], to.x - bend[0]);
  const barb = (turn: number) =>
    `${to.x - 14 * Math.cos(heading + turn)} ${to.y - 14 * Math.sin(heading + turn)}`;
  const tip = `${to.x} ${to.y}`;
  return [`M${from.x} ${from.y}Q${bend.join(" ")} ${tip}`, `M${barb(0.55)}L${tip}L${barb(-0.55)}`];
}

interface Props {
  deal: Deal;
  position: Position;
  mistake: Mistake;
}

/** The move played and the better one, drawn over the felt that stands just before this. */
export function Arrows({ deal, position, mistake }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const [arrows, setArrows] = useState<string[][]>([]);
  useEffect(() => {
    const felt = box.current?.previousElementSibling;
    if (!(felt instanceof HTMLElement)) return;
    const moves = [mistake.after.move, ...mistake.better.slice(0, 1)];
    const drawn = moves.map((move, index) => {
      const [from, to] = endsOf(deal, position, move);
      return arrow(pointOf(felt, position, from), pointOf(felt, position, to), index ? 1 : -1);
    });
    setArrows(drawn);
  }, [size, mistake]);
  return (
    <div ref={box} class="arrows">
      <svg aria-hidden="true">
        {arrows.map(([shaft, head], index) => (
          <g key={shaft} class={index ? "arrow-better" : "arrow-played"}>
            <path class="arrow-edge" d={`${shaft}${head}`} />
            <path class="arrow-shaft" d={shaft} />
            <path d={head} />
          </g>
        ))}
      </svg>
    </div>
  );
}
