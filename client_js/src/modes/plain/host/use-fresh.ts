import { useEffect, useLayoutEffect } from "preact/hooks";
import { useSession } from "../../../ui/index.ts";

const REFRESH_MS = 2_000;

/** Keeps asking the server, while the page is a host's. Any change in `news` asks at once. */
function useRefresh(type: "caster" | "spectators", news: unknown): void {
  const { hosting, membership } = useSession();
  const { isHost } = membership;
  useEffect(() => {
    if (!isHost) return;
    const refresh = () => hosting.refresh(type);
    const timer = setInterval(refresh, REFRESH_MS);
    addEventListener("focus", refresh);
    refresh();
    return () => {
      clearInterval(timer);
      removeEventListener("focus", refresh);
    };
  }, [isHost, news]);
}

export function useSpectators() {
  const { hosting, membership } = useSession();
  const { spectators, made_up_names } = membership.room ?? {};
  useRefresh("spectators", [spectators, made_up_names].join());
  useLayoutEffect(() => () => hosting.drop("spectators"), []);
  return hosting.spectators;
}

/** Another device's new key is found by asking. Another tab says at once that it has one. */
export function useCasterKey(): string | null {
  const { hosting, membership } = useSession();
  const { casterKey } = hosting;
  useRefresh("caster", membership.room?.code);
  useLayoutEffect(() => () => hosting.drop("casterKey"), []);
  useEffect(() => {
    const tabs = new BroadcastChannel("rainbow.caster-key");
    tabs.onmessage = () => hosting.refresh("caster");
    if (casterKey) tabs.postMessage(null);
    return () => tabs.close();
  }, [casterKey]);
  return casterKey;
}
