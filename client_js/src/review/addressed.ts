import { useEffect } from "preact/hooks";
import { HOME, readdress } from "../platform/address.ts";

/** Safari refuses more than 100 changes of address in a few seconds, which a drag would make. */
const REST_MS = 400;

/** Puts `path` in the address bar once the reader rests there, so that a reload leads back. */
export function useAddressed(path: string | null): void {
  useEffect(() => {
    if (path === null) return;
    const timer = setTimeout(() => {
      const { href, pathname } = new URL(path, HOME);
      if (pathname === location.pathname && href !== location.href) readdress(path);
    }, REST_MS);
    return () => clearTimeout(timer);
  }, [path]);
}
