// Safari erases what a script has stored after a week without a visit, but keeps a cookie that the
// server has set. So the server is asked to keep a copy of the player's token in one.

import type { Saved } from "./storage.ts";

type Action = "read" | "keep" | "clear";

/** Rejects if the server cannot be reached, or refuses. */
export type AskServer = (action: Action, token?: string) => Promise<{ token?: string | null }>;

/** A new guest would replace the cookie's player, so one failed request is not the last word. */
const READ_TRIES = 3;
const TIMEOUT_MS = 15_000;

export function askServerAt(home: string): AskServer {
  return async (action, token) => {
    const answer = await fetch(`${home}api/identity/${action}`, {
      headers: { "Rainbow-Home": home, ...(token && { "Rainbow-Token": token }) },
      cache: "no-store",
      keepalive: action !== "read",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (!answer.ok) throw new Error(`The server answered ${answer.status}.`);
    return answer.json();
  };
}

/** Storage whose token is copied to the cookie, which each visit thereby renews. */
export class StorageWithCookie implements Saved {
  private copied: string | null = null;
  /** One request at a time, so that the cookie ends as the last of them left it. */
  private latest: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly storage: Saved,
    private readonly askServer: AskServer,
  ) {}

  get survivesReload(): boolean {
    return this.storage.survivesReload;
  }

  get(key: string): string | null {
    return this.storage.get(key);
  }

  set(key: string, value: string): void {
    if (key === "token" && (value !== this.copied || value !== this.get(key))) {
      this.copied = value;
      // The next `welcome` sets the token again, and so tries again.
      this.ask("keep", value).catch(() => {
        this.copied = null;
      });
    }
    this.storage.set(key, value);
  }

  remove(key: string): void {
    this.storage.remove(key);
  }

  clear(): void {
    this.storage.clear();
    // If this fails, the cookie names a deleted player until the next guest's token replaces it.
    this.ask("clear").catch(() => {});
  }

  /** Takes the token back from the cookie, if storage has none. It never rejects. */
  async restore(): Promise<void> {
    for (let tries = 0; tries < READ_TRIES && !this.get("token"); tries++) {
      const answer = await this.ask("read").catch(() => null);
      if (answer?.token && !this.get("token")) this.storage.set("token", answer.token);
      if (answer) return;
    }
  }

  private ask(action: Action, token?: string): ReturnType<AskServer> {
    const answer = this.latest.then(() => this.askServer(action, token));
    this.latest = answer.catch(() => {});
    return answer;
  }
}
