import { useLayoutEffect, useRef } from "preact/hooks";
import type { Board } from "../protocol/index.ts";
import { variantNamed } from "../rules/index.ts";
import { locale, t } from "../text/index.ts";
import { Felt } from "./felt.ts";
import { follow } from "./next-scene.ts";
import { applySuitColours } from "./preferences.ts";
import { describeBoard } from "./speech.ts";
import { layOutToWatch } from "./watch-layout.ts";

/** Past this many moves at once, sliding cards would show nothing true, and cost the most. */
const MOST_ANIMATED = 3;

interface Props {
  variant: string;
  board: Board | null;
  /** The number of moves that led to the board, if known. */
  moves?: number | undefined;
}

/** Someone else's board, animated from each to the next. With no board, the empty places. */
export function WatchTable({ variant, board, moves = 0 }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const felt = useRef<Felt | null>(null);
  const drawnMoves = useRef(moves);

  useLayoutEffect(() => {
    if (!element.current) return;
    applySuitColours();
    felt.current = new Felt(element.current, layOutToWatch);
    return () => felt.current?.close();
  }, []);

  useLayoutEffect(() => {
    if (!felt.current) return;
    const scene = board && follow(variantNamed(variant), felt.current.scene, board);
    if (moves - drawnMoves.current > MOST_ANIMATED) felt.current.cutTo(scene);
    else felt.current.show(scene, board?.stock === 34 && board.reserve === 13);
    drawnMoves.current = moves;
  }, [variant, board]);

  useLayoutEffect(() => felt.current?.reprint(), [locale()]);

  useLayoutEffect(() => {
    const scene = felt.current?.scene;
    element.current?.setAttribute("aria-label", scene ? describeBoard(scene) : t.table.noCards);
  }, [variant, board, locale()]);

  return <div ref={element} class="felt watch-table" role="img" aria-label={t.table.noCards} />;
}
