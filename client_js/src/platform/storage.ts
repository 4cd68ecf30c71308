import { observable } from "./observable.ts";

export interface Saved {
  /** False once the browser has refused a value, which then lasts only as long as the page. */
  readonly survivesReload: boolean;
  get(key: string): string | null;
  set(key: string, value: string): void;
  remove(key: string): void;
  clear(): void;
}

const PREFIX = "rainbow.";

/** Where storage is blocked, even naming it throws. */
function attempt<Result>(step: () => Result): Result | null {
  try {
    return step();
  } catch {
    return null;
  }
}

/** Keeps each value in the first place that takes it: the browser, this tab, or this page. */
export class BrowserStorage implements Saved {
  @observable accessor survivesReload = true;
  private readonly inPage = new Map<string, string>();

  constructor(
    private readonly local: () => Storage,
    private readonly tab: () => Storage,
  ) {}

  get(key: string): string | null {
    const read = (area: () => Storage) => attempt(() => area().getItem(PREFIX + key));
    return this.inPage.get(key) ?? read(this.tab) ?? read(this.local);
  }

  set(key: string, value: string): void {
    const takes = (area: () => Storage) =>
      attempt(() => area().setItem(PREFIX + key, value)) !== null;
    this.removeFallbacks(key);
    if (takes(this.local) || takes(this.tab)) return;
    this.inPage.set(key, value);
    this.survivesReload = false;
  }

  remove(key: string): void {
    this.removeFallbacks(key);
    attempt(() => this.local().removeItem(PREFIX + key));
  }

  clear(): void {
    this.inPage.clear();
    for (const area of [this.local, this.tab]) {
      for (const key of attempt(() => Object.keys(area())) ?? []) {
        if (key.startsWith(PREFIX)) area().removeItem(key);
      }
    }
  }

  private removeFallbacks(key: string): void {
    this.inPage.delete(key);
    attempt(() => this.tab().removeItem(PREFIX + key));
  }
}

export const browserStorage: Saved = new BrowserStorage(
  () => localStorage,
  () => sessionStorage,
);

/** Outlasts a reload, and no other tab shares it. */
export const tabStorage: Saved = new BrowserStorage(
  () => sessionStorage,
  () => sessionStorage,
);

function refuse(): never {
  throw new Error("This page keeps nothing.");
}

/** Knows nothing of the browser's, and ends with the page. */
export const pageStorage: Saved = new BrowserStorage(refuse, refuse);
