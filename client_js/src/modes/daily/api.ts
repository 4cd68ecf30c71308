import { usePolled } from "../../pages/api.ts";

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

export type Streak = { days: number; longest: number };

/** The daily tables, with this player's own rows. With a null player, it does not ask yet. */
export function useDays(player: string | null, refreshMs: number) {
  const path = player === null ? null : `daily?player=${encodeURIComponent(player)}`;
  return usePolled<{ today: Day; yesterday: Day; streak?: Streak | null }>(path, refreshMs);
}
