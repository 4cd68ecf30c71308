import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

/** Calls `act` after `ms`, unless that is falsy. A change in `restartOn` starts the wait again. */
export function useTimeout(act: () => void, ms: number | false | null, restartOn: unknown[] = []) {
  const latest = useRef(act);
  latest.current = act;
  useEffect(() => {
    if (!ms) return;
    const timer = setTimeout(() => latest.current(), ms);
    return () => clearTimeout(timer);
  }, [ms, ...restartOn]);
}

/** What `read` gives, as time passes. It redraws only when that changes. */
export function useTicking(read: () => number): number {
  const [, setShown] = useState(read);
  const latest = useRef(read);
  latest.current = read;
  useEffect(() => {
    const timer = setInterval(() => setShown(latest.current()), 100);
    return () => clearInterval(timer);
  }, []);
  return read();
}

/** Whole seconds until `deadline` on the clock. */
export function useSecondsTo(deadline: number, clock: { now(): number }): number {
  return useTicking(() => Math.max(0, Math.ceil((deadline - clock.now()) / 1000)));
}

/** True once `condition` has held for `ms`, so that what passes quickly is never shown. */
export function useDelayed(condition: boolean, ms: number): boolean {
  const [lasted, setLasted] = useState(false);
  useEffect(() => setLasted(false), [condition]);
  useTimeout(() => setLasted(true), condition && ms);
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
