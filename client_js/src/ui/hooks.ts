import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useReducer, useState } from "preact/hooks";
import type { StoreClock } from "../net/clock.ts";

/** Draws the component again whenever `source` changes. */
export function useChanges(source: { subscribe(watcher: () => void): () => void } | null): void {
  const [, redraw] = useReducer((count: number, _: undefined) => count + 1, 0);
  useLayoutEffect(() => source?.subscribe(() => redraw(undefined)), [source]);
}

/** Whole seconds until `deadline` on the store clock. It redraws only when they change. */
export function useSecondsTo(deadline: number, clock: StoreClock): number {
  const read = () => Math.max(0, Math.ceil((deadline - clock.now()) / 1000));
  const [, setShown] = useState(read);
  useEffect(() => {
    const timer = setInterval(() => setShown(read()), 100);
    return () => clearInterval(timer);
  }, [deadline, clock]);
  return read();
}

/** True once `condition` has held for `ms`, so that what passes quickly is never shown. */
export function useDelayed(condition: boolean, ms: number): boolean {
  const [lasted, setLasted] = useState(false);
  useEffect(() => {
    setLasted(false);
    if (!condition) return;
    const timer = setTimeout(() => setLasted(true), ms);
    return () => clearTimeout(timer);
  }, [condition, ms]);
  return condition && lasted;
}

export function useSize(box: RefObject<HTMLElement | null>): { width: number; height: number } {
  const [size, setSize] = useState({ width: 1, height: 1 });
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    const measure = () => setSize({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, [box]);
  return size;
}
