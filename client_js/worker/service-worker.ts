// Gives the page and its files from a cache when the server does not.
//
// It belongs to no release: the server's page always comes first, and each page says what to keep.
// So a new worker may take over at once, and no open page is disturbed by it.
export {};

declare const self: ServiceWorkerGlobalScope;
/** The addresses of the site's pages, as `<first part>/<number of parts after it>`. The server adds it. */
declare const PAGES: string[];

const HOME = self.registration.scope;
/** Sites under other paths of this origin share its storage, and each touches only its own cache. */
const CACHE = `rainbow-race ${HOME}`;
const PATIENCE_MS = 3_000;
const LONG_PATIENCE_MS = 20_000;

let patience = PATIENCE_MS;
/** One change to the cache at a time. */
let changes = Promise.resolve();

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method !== "GET" || !url.startsWith(HOME)) return;
  const path = plain(url).slice(HOME.length);
  const [first, ...rest] = path.replace(/\/$/, "").split("/");
  if (mode !== "navigate") {
    if (first === "assets") event.respondWith(file(event.request));
  } else if (!path || PAGES.includes(`${first}/${rest.length}`)) {
    event.respondWith(page(event.request, path));
  }
});

self.addEventListener("message", (event) => {
  // After a failure the cache still has a whole release, and the next visit tries again.
  changes = changes.then(() => keep(event.data.release, event.data.files)).catch(() => {});
  event.waitUntil(changes);
});

/** A page that asks for a file again adds a query. */
const plain = (url: string): string => url.replace(/[?#].*/, "");

/** Storage that is broken must not take the site with it. */
const cached = (url: string): Promise<Response | undefined> =>
  caches.match(plain(url), { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);

const releaseOf = async (page: Response | undefined): Promise<string | undefined> =>
  (await page?.clone().text())?.match(/name="release" content="(\w+)"/)?.[1];

/** A file's name holds a hash of its content, so a kept one is never out of date. */
async function file(request: Request): Promise<Response> {
  return (await cached(request.url)) ?? fetch(request);
}

async function page(request: Request, path: string): Promise<Response> {
  const asked = fetch(request);
  const kept = await cached(HOME);
  if (!kept) return asked;
  const keptRelease = await releaseOf(kept);
  const waited = new Promise<null>((resolve) => setTimeout(resolve, patience, null));
  patience = PATIENCE_MS;
  let gaveUp = false;
  const whole = asked.then(async (answer) => {
    // Reading it to the end also catches a network that stalls after the headers.
    const release = await releaseOf(answer);
    // On a line that is always slow, the update banner's Reload would otherwise never get this one.
    if (gaveUp && release && release !== keptRelease) patience = LONG_PATIENCE_MS;
    return answer.status < 500 ? answer : null;
  });
  const answer = await Promise.race([whole.catch(() => null), waited]);
  if (answer) return answer;
  gaveUp = true;
  const base = "../".repeat(path.split("/").length - 1) || "./";
  const head = `<base href="${base}"><meta name="cached">`;
  const headers = new Headers(kept.headers);
  for (const name of ["content-length", "content-encoding"]) headers.delete(name);
  return new Response((await kept.text()).replace('<base href="./">', head), { headers });
}

/** A new release's page goes in after its files, and the old files go last, so one is always whole. */
async function keep(release: string, addresses: string[]): Promise<void> {
  const cache = await caches.open(CACHE);
  const files = addresses.map(plain);
  const keptRelease = await releaseOf(await cached(HOME));
  if (keptRelease === release) {
    await Promise.allSettled(files.map((url) => add(cache, url)));
    return;
  }
  // A first visit has just put the page in the browser's cache. After that, only the server can say
  // which release is the newer.
  let home = await fetch(HOME, { cache: keptRelease ? "reload" : "force-cache" });
  if (!keptRelease && (await releaseOf(home)) !== release) home = await fetch(HOME);
  if ((await releaseOf(home)) !== release) return;
  await Promise.all(files.map((url) => add(cache, url)));
  await cache.put(HOME, home);
  for (const request of await cache.keys()) {
    if (![HOME, ...files].includes(request.url)) await cache.delete(request, { ignoreVary: true });
  }
}

async function add(cache: Cache, url: string): Promise<void> {
  if (await cached(url)) return;
  const answer = await fetch(url, { redirect: "error" });
  // A proxy may answer for any file with a page of its own.
  if (!answer.ok || answer.headers.get("content-type")?.includes("html")) {
    throw new Error(`${url} was not given.`);
  }
  await cache.put(url, answer);
}
