// What the server says of players, tables and public rooms, and how a page asks for it.
import { useEffect, useState } from "preact/hooks";
import { HOME } from "../platform/address.ts";
import type { Phase, Settings, VariantName } from "../protocol/index.ts";

export interface RatedPlayer {
  player: string;
  name: string;
  rating: number | null;
  rated_races: number;
}

export interface BestTime {
  variant: VariantName;
  difficulty: Settings["difficulty"];
  time_ms: number;
  race: string;
  at: number;
}

export interface PastRace {
  race: string;
  at: number;
  kind: "plain" | "match" | "daily" | "ghost";
  variant: VariantName;
  racers: number;
  outcome: "finished" | "cards" | "draw" | "none" | "called_off" | null;
  won: boolean;
  place: number | null;
  best: number;
  time_ms: number | null;
  rating_change: number | null;
  revealed_at: number | null;
}

export interface PlayerProfile extends RatedPlayer {
  races: number;
  wins: number;
  best_times: BestTime[];
  recent: PastRace[];
}

export interface DailyRow {
  place: number;
  player: string;
  name: string;
  best: number;
  time_ms: number | null;
  race: string | null;
}

export interface Day {
  date: string;
  ends_at: number;
  revealed_at: number;
  seed: string | null;
  players: number;
  table: DailyRow[];
  tried: boolean;
  you: DailyRow | null;
}

export interface Days {
  today: Day;
  yesterday: Day;
}

export interface ListedRoom {
  code: string;
  phase: Phase;
  kind: PastRace["kind"];
  settings: Settings;
  custom: boolean;
  seats: { name: string; bot: boolean; rating: number | null }[];
}

export type Fault = "missing" | "unreachable";

const PATIENCE_MS = 10_000;

export async function ask<T extends object>(path: string): Promise<T | Fault> {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const answer = await fetch(`${HOME}api/${path}`, { signal, cache: "no-store" });
    if (answer.ok) return await answer.json();
    return answer.status === 404 ? "missing" : "unreachable";
  } catch {
    return "unreachable";
  }
}

export interface Asked<T> {
  /** The last good answer, which a failed refresh does not take away. */
  answer: T | null;
  fault: Fault | null;
  retry(): void;
}

/** Asks once `path` is known, and again every `refreshMs` for as long as the page is in view. */
export function usePolled<T extends object>(path: string | null, refreshMs: number): Asked<T> {
  const nothing = { path, answer: null, fault: null };
  const [known, setKnown] = useState<Omit<Asked<T>, "retry"> & { path: string | null }>(nothing);
  const [tries, setTries] = useState(0);
  useEffect(() => {
    if (path === null) return;
    let latest = 0;
    let timer: number | undefined;
    const refresh = async () => {
      clearTimeout(timer);
      if (document.hidden && latest > 0) return;
      const turn = ++latest;
      const found = await ask<T>(path);
      if (turn !== latest) return;
      setKnown((before) => {
        if (typeof found !== "string") return { path, answer: found, fault: null };
        const kept = found === "unreachable" && before.path === path;
        return { path, answer: kept ? before.answer : null, fault: found };
      });
      timer = setTimeout(refresh, refreshMs);
    };
    refresh();
    document.addEventListener("visibilitychange", refresh);
    return () => {
      latest = -1;
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", refresh);
    };
  }, [path, refreshMs, tries]);
  const retry = () => {
    setKnown({ ...known, fault: null });
    setTries(tries + 1);
  };
  return { ...(known.path === path ? known : nothing), retry };
}

/** The daily tables, with this player's own rows once the server has said who they are. */
export const dailyPath = (player: string): string => `daily?player=${encodeURIComponent(player)}`;
export const playerPath = (player: string): string => `players/${encodeURIComponent(player)}`;
