// What the server says of players, tables and public rooms, and how a page asks for it.
import { useEffect, useState } from "preact/hooks";
import { HOME } from "../platform/address.ts";
import type { Phase, Room, Settings, VariantName } from "../protocol/index.ts";
import { useSession } from "../ui/index.ts";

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
  revealed_at: number | null;
  expired: boolean;
}

export interface PastRace {
  race: string;
  at: number;
  kind: string;
  variant: VariantName;
  racers: number;
  outcome: Room["outcome"];
  won: boolean;
  place: number | null;
  best: number;
  time_ms: number | null;
  rating_change: number | null;
  revealed_at: number | null;
}

export type RatingAt = [at: number, rating: number];

export interface PlayerProfile extends RatedPlayer {
  /** Practice games are among the races, but their wins are not among the wins. */
  races: number;
  wins: number;
  practice?: { games: number; wins: number };
  best_times: BestTime[];
  recent: PastRace[];
  /** An older server sends none of these three. */
  ratings?: RatingAt[];
  bots_beaten?: string[];
  latest_best?: { race: string; previous_ms: number | null } | null;
}

export interface ListedRoom {
  code: string;
  phase: Phase;
  kind: string;
  settings: Settings;
  custom: boolean;
  seats: { name: string; bot: boolean; rating: number | null }[];
}

export type Fault = "missing" | "unreachable";

const TIMEOUT_MS = 10_000;

export async function fetchJson<T extends object>(path: string): Promise<T | Fault> {
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const answer = await fetch(`${HOME}api/${path}`, { signal, cache: "no-store" });
    if (answer.ok) return await answer.json();
    return answer.status === 404 ? "missing" : "unreachable";
  } catch {
    return "unreachable";
  }
}

export interface Polled<T> {
  /** The last good answer, which a failed refresh does not take away. */
  answer: T | null;
  fault: Fault | null;
  retry(): void;
}

/** Asks once `path` is known, and again every `refreshMs` for as long as the page is in view. */
export function usePolled<T extends object>(path: string | null, refreshMs: number): Polled<T> {
  const nothing = { path, answer: null, fault: null };
  const [known, setKnown] = useState<Omit<Polled<T>, "retry"> & { path: string | null }>(nothing);
  const [tries, setTries] = useState(0);
  useEffect(() => {
    if (path === null) return;
    let latest = 0;
    let timer: number | undefined;
    const refresh = async () => {
      clearTimeout(timer);
      if (document.hidden && latest > 0) return;
      const turn = ++latest;
      const found = await fetchJson<T>(path);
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

export const playerPath = (player: string, seed?: string): string =>
  `players/${encodeURIComponent(player)}${seed ? `?seed=${encodeURIComponent(seed)}` : ""}`;

/** A profile changes when its player races, and each result asks anew. */
const PROFILE_REFRESH_MS = 600_000;

export function useOwnProfile(): PlayerProfile | null {
  const { connection, knownSeeds } = useSession();
  const { player } = connection.me;
  const path = player ? playerPath(player, knownSeeds.latest) : null;
  return usePolled<PlayerProfile>(path, PROFILE_REFRESH_MS).answer;
}
