// The page's side of the service worker, which is in worker/.
import { HOME } from "./address.ts";

/** Whether the service worker gave this page because the server did not. */
export const openedFromCache = (): boolean => document.querySelector("meta[name=cached]") !== null;

export const isKept = (address: string): Promise<boolean> =>
  caches.match(address, { ignoreVary: true }).then(Boolean, () => false);

/**
 * Has the service worker keep this page, and each file that it has loaded or loads later, such as a
 * language. They are in the browser's cache by then, so nothing is downloaded for this.
 */
export async function keepForOffline(release: string): Promise<void> {
  let registration: ServiceWorkerRegistration | undefined;
  // Plain HTTP has no service workers, and where storage is blocked even naming them may throw.
  try {
    // Looking it up instead may give the worker of a site whose path is above this one's.
    registration = await navigator.serviceWorker.register(`${HOME}service-worker.js`);
  } catch {
    // A page from the cache may fail to register, and still has the worker that gave it.
    if (!openedFromCache()) return;
    registration = await navigator.serviceWorker.getRegistration(HOME);
  }
  const linked = document.querySelectorAll<HTMLScriptElement & HTMLLinkElement>(
    "script[src], link[rel=stylesheet], link[rel=icon]",
  );
  const files = new Set<string>();
  const keep = (addresses: string[]) => {
    const before = files.size;
    for (const it of addresses) if (it.startsWith(`${HOME}assets/`)) files.add(it);
    const worker = registration?.installing ?? registration?.waiting ?? registration?.active;
    if (files.size > before) worker?.postMessage({ release, files: [...files] });
  };
  const names = (entries: PerformanceEntry[]) => entries.map(({ name }) => name);
  const loaded = names(performance.getEntriesByType("resource"));
  keep([...[...linked].map((it) => it.src ?? it.href), ...loaded]);
  new PerformanceObserver((list) => keep(names(list.getEntries()))).observe({ type: "resource" });
}
