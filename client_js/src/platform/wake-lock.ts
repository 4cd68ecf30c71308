import { computed } from "@preact/signals";
import { onGesture } from "./gesture.ts";

/**
 * Keeps the screen on for as long as `wanted`, which reads signals, is true. It must be false while
 * the page is hidden: a browser takes the lock away then, and it has to be asked for again.
 */
export function keepScreenOn(wanted: () => boolean): void {
  // Browsers offer it only over HTTPS and on localhost.
  if (!navigator.wakeLock) return;
  const needed = computed(wanted);
  let lock: Promise<WakeLockSentinel | null> | null = null;

  function take(): void {
    if (lock || !needed.peek()) return;
    const asked = navigator.wakeLock.request("screen").catch(() => null);
    const lost = () => {
      if (lock === asked) lock = null;
    };
    lock = asked;
    asked.then((held) => (held ? held.addEventListener("release", lost) : lost()));
  }

  function release(): void {
    lock?.then((held) => held?.release());
    lock = null;
  }

  needed.subscribe((now) => (now ? take() : release()));
  // Safari refuses a page's first request unless it follows a tap.
  onGesture(take);
}
