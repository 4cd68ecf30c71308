export interface Saved {
  get(key: string): string | null;
  set(key: string, value: string): void;
  clear(): void;
}

// A browser may refuse localStorage (blocked cookies, a full disk). Values then last as long as the page.
const unsaved = new Map<string, string>();
const PREFIX = "rainbow.";

export const browserStorage: Saved = {
  get(key) {
    try {
      return unsaved.get(key) ?? localStorage.getItem(PREFIX + key);
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      localStorage.setItem(PREFIX + key, value);
      unsaved.delete(key);
    } catch {
      unsaved.set(key, value);
    }
  },
  clear() {
    unsaved.clear();
    try {
      for (const key of Object.keys(localStorage)) {
        if (key.startsWith(PREFIX)) localStorage.removeItem(key);
      }
    } catch {
      // Storage that is blocked holds nothing.
    }
  },
};
