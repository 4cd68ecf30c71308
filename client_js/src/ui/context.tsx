import { createContext, type FunctionComponent, h } from "preact";
import { useContext, useEffect } from "preact/hooks";
import type { Room } from "../protocol/index.ts";
import { describeTerms, type Session } from "../session/index.ts";
import type { Mode, Modes, Slots } from "./mode.ts";

export const AppContext = createContext({} as { session: Session; modes: Modes });

export const useSession = (): Session => useContext(AppContext).session;
export const useModes = (): Modes => useContext(AppContext).modes;
export const useMode = (room: { kind: string }): Mode => useModes().of(room);

/** The store's clock, for a page that may be drawn before the server has told it the time. */
export function useClock(): { now(): number } {
  const { connection } = useSession();
  return { now: () => (connection.me.player ? connection.clock.now() : Date.now()) };
}

/** What a room's race is, in one line. */
export function useTerms(room: Room): string {
  return describeTerms(room.settings, room.custom, useMode(room));
}

/** Whatever the modes add at this place. */
export function Slot<Name extends keyof Slots>({ at, props }: { at: Name; props: Slots[Name] }) {
  return useModes().all.map(({ kind, slots }) => {
    const part = slots?.[at] as FunctionComponent<Slots[Name]> | undefined;
    return part && h(part, { ...props, key: kind });
  });
}

/** Shows a notice as `text` comes to be, and each time that it changes. It goes with its screen. */
export function useNotice(text: string | false | undefined): void {
  const { notices } = useSession();
  useEffect(() => {
    if (!text) return;
    notices.show(text);
    return () => {
      if (notices.latest?.text === text) notices.latest = null;
    };
  }, [text]);
}
