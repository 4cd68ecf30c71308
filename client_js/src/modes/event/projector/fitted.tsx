import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useSize } from "../../../ui/index.ts";

const STEP = 0.92;
const SMALLEST_PX = 12;

interface Props {
  look: string;
  /** It is measured again when this changes. */
  content: unknown;
  children: ComponentChildren;
}

/** A box whose size is set from outside, and whose text shrinks until it fits. Nobody can scroll a wall. */
export function Fitted({ look, content, children }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(box);
  useLayoutEffect(() => {
    const inner = box.current?.firstElementChild;
    if (!(inner instanceof HTMLElement) || !box.current) return;
    const { clientWidth, clientHeight } = box.current;
    let size = Number.parseFloat(getComputedStyle(box.current).fontSize);
    for (; ; size = Math.max(SMALLEST_PX, size * STEP)) {
      inner.style.fontSize = `${size}px`;
      const fits = inner.offsetHeight <= clientHeight && inner.scrollWidth <= clientWidth;
      if (fits || size <= SMALLEST_PX) return;
    }
  }, [content, width, height]);
  return (
    <div ref={box} class={`fitted ${look}`}>
      <div>{children}</div>
    </div>
  );
}
