// Fetching a record and its analysis.
import { useEffect, useState } from "preact/hooks";
import { HOME } from "../platform/address.ts";
import { useClock, useTicking, useTimeout } from "../ui/index.ts";
import { type Analysis, type RaceRecord, readRecord } from "./record.ts";

export type RecordFailure = "missing" | "unreachable" | "newer" | "damaged";

/** Waits before asking a busy solver again. After the last, it is up to the reader. */
const RETRY_MS = [2_000, 6_000, 20_000];
/** The pause before each request for a record whose time has come. */
const ASK_AGAIN_MS = 1_000;

export const recordLink = (race: string): string => `${HOME}api/races/${encodeURIComponent(race)}`;

const withSeed = (link: string, seed: string | null): string =>
  seed ? `${link}?${new URLSearchParams({ seed })}` : link;

/** A number is the time until which the record is withheld. */
export type Fetched = RaceRecord | RecordFailure | number;

export async function fetchRecord(race: string, seed: string | null = null): Promise<Fetched> {
  try {
    const answer = await fetch(withSeed(recordLink(race), seed));
    if (answer.ok) return readRecord(await answer.json());
    if (answer.status !== 404) return "unreachable";
    const why = await answer.json().catch(() => null);
    return typeof why?.revealed_at === "number" ? why.revealed_at : "missing";
  } catch (error) {
    return error instanceof SyntaxError ? "damaged" : "unreachable";
  }
}

/** Null while it is on its way. A record that is withheld is fetched again once it is due. */
export function useRecord(
  race: string,
  seed: string | null = null,
): [record: Fetched | null, retry: () => void] {
  const clock = useClock();
  const [known, setKnown] = useState<{ race: string; record: Fetched } | null>(null);
  const [tries, setTries] = useState(0);
  const record = known?.race === race ? known.record : null;
  const withheld = typeof record === "number";
  useEffect(() => {
    let wanted = true;
    fetchRecord(race, seed).then((found) => {
      // A wait outlasts a dropped connection.
      if (wanted) setKnown({ race, record: withheld && found === "unreachable" ? record : found });
    });
    return () => {
      wanted = false;
    };
  }, [race, seed, tries]);
  const due = useTicking(() => Number(withheld && clock.now() >= record));
  useTimeout(() => setTries(tries + 1), due && ASK_AGAIN_MS, [known]);
  const retry = () => {
    setKnown(null);
    setTries(tries + 1);
  };
  return [record, retry];
}

export type AnalysisState = Analysis | "thinking" | "busy";

export function useAnalysis(
  race: string,
  seed: string | null,
): [analysis: AnalysisState, retry: () => void] {
  const [analysis, setAnalysis] = useState<AnalysisState>("thinking");
  const [tries, setTries] = useState(0);
  useEffect(() => {
    const link = withSeed(`${recordLink(race)}/analysis`, seed);
    const leaving = new AbortController();
    let timer: number | undefined;
    const ask = async () => {
      setAnalysis("thinking");
      const found: Analysis | null = await fetch(link, leaving)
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
