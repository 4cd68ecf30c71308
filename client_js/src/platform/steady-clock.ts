import type { ReadonlySignal } from "@preact/signals";

/**
 * Milliseconds that never go back. `performance.now` stands still while a device sleeps, so the
 * time that it misses while the page is hidden is taken from the wall clock.
 */
export function steadyClock(
  hidden: ReadonlySignal<boolean>,
  running: () => number,
  wall: () => number,
): () => number {
  let slept = 0;
  let gapWhenHidden: number | null = null;
  hidden.subscribe((away) => {
    const gap = wall() - running();
    if (gapWhenHidden !== null) slept += Math.max(0, gap - gapWhenHidden);
    gapWhenHidden = away ? gap : null;
  });
  return () => running() + slept;
}
