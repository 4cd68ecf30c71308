// Fetching a record and its analysis.
import { useEffect, useState } from "preact/hooks";
import { HOME } from "../platform/address.ts";
import { type Analysis, type RaceRecord, readRecord } from "./record.ts";

export type RecordFailure = "missing" | "unreachable" | "newer" | "damaged";

/** Waits before asking a busy solver again. After the last, it is up to the reader. */
const RETRY_MS = [2_000, 6_000, 20_000];

export const recordLink = (race: string): string => `${HOME}api/races/${encodeURIComponent(race)}`;

export async function fetchRecord(race: string): Promise<RaceRecord | RecordFailure> {
  try {
    const answer = await fetch(recordLink(race));
    if (!answer.ok) return answer.status === 404 ? "missing" : "unreachable";
    return readRecord(await answer.json());
  } catch (error) {
    return error instanceof SyntaxError ? "damaged" : "unreachable";
  }
}

/** Null while it is on its way. */
export function useRecord(
  race: string,
): [record: RaceRecord | RecordFailure | null, retry: () => void] {
  const [record, setRecord] = useState<RaceRecord | RecordFailure | null>(null);
  const [tries, setTries] = useState(0);
  useEffect(() => {
    let wanted = true;
    setRecord(null);
    fetchRecord(race).then((found) => wanted && setRecord(found));
    return () => {
      wanted = false;
    };
  }, [race, tries]);
  return [record, () => setTries(tries + 1)];
}

export type AnalysisState = Analysis | "thinking" | "busy";

export function useAnalysis(race: string): [analysis: AnalysisState, retry: () => void] {
  const [analysis, setAnalysis] = useState<AnalysisState>("thinking");
  const [tries, setTries] = useState(0);
  useEffect(() => {
    const leaving = new AbortController();
    let timer: number | undefined;
    const ask = async () => {
      setAnalysis("thinking");
      const found: Analysis | null = await fetch(`${recordLink(race)}/analysis`, leaving)
        .then((answer) => (answer.ok ? answer.json() : null))
        .catch(() => null);
      if (leaving.signal.aborted) return;
      if (Array.isArray(found?.losing_moves)) return setAnalysis(found);
      setAnalysis("busy");
      const wait = RETRY_MS[tries];
      if (wait) timer = setTimeout(() => setTries(tries + 1), wait);
    };
    ask();
    return () => {
      leaving.abort();
      clearTimeout(timer);
    };
  }, [race, tries]);
  return [analysis, () => setTries(tries + 1)];
}
