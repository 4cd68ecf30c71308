// A browser may refuse localStorage (blocked cookies, a full disk). Values then last as long as the page.
const unsaved = new Map<string, string>();
const PREFIX = "rainbow.";

export function recall(key: string): string | null {
  try {
    return unsaved.get(key) ?? localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(PREFIX + key, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

export function forgetAll(): void {
  unsaved.clear();
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) localStorage.removeItem(key);
    }
  } catch {
    // Storage that is blocked holds nothing.
  }
}
