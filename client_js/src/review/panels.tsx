// What stands beside the boards: the places, the solver's word, and the proof.

import { useEffect, useState } from "preact/hooks";
import { commitmentOf } from "../rules/index.ts";
import { ordinal, t } from "../text/index.ts";
import { Button, Icon, Slot, useSession, withNames } from "../ui/index.ts";
import { Attempts } from "./attempts.tsx";
import { type AnalysisState, recordLink } from "./fetch.ts";
import { ProofRow } from "./proof-row.tsx";
import type { JudgedLine, RaceRecord } from "./record.ts";
import type { Replay, Run } from "./replay.ts";
import { tallyOf } from "./summary.ts";
import { RunAvatar, RunName } from "./tables.tsx";
import { page } from "./words.ts";

interface PlacesProps {
  record: RaceRecord;
  replay: Replay;
  judged: JudgedLine[][];
  /** Show a racer's board after so many moves. */
  onShow: (run: Run, played: number) => void;
}

export function Places({ record, replay, judged, onShow }: PlacesProps) {
  const rows = replay.runs
    .map((run, seat) => ({ run, seat, place: record.racers[seat]?.place }))
    .sort((a, b) => (a.place ?? 0) - (b.place ?? 0));
  return (
    <ol class="review-places" aria-label={t.result.places}>
      {rows.map(({ run, seat, place }) => (
        <li key={seat} class={run.hue}>
          {place && rows.length > 1 && <span class="review-place">{ordinal(place)}</span>}
          <RunAvatar run={run} />
          <div class="review-racer">
            <p class="row">
              <RunName run={run} />
            </p>
            <p class="aside">{tallyOf(run)}</p>
            <Attempts
              run={run}
              lines={judged[seat] ?? []}
              onShow={(played) => onShow(run, played)}
            />
            {run.frames.length > 1 && (
              <Slot at="reviewRacer" props={{ race: record.race, seat, name: run.name }} />
            )}
          </div>
        </li>
      ))}
    </ol>
  );
}

function solverSays(line: Replay | null, analysis: AnalysisState, unproven: boolean): string {
  const { solverWins, losses, noSolution } = page;
  if (line) {
    const wins = solverWins({ moves: line.times.length });
    return unproven ? `${wins} ${losses[typeof analysis === "string" ? analysis : "done"]}` : wins;
  }
  if (typeof analysis === "string") return noSolution[analysis];
  return analysis.verdict === "unwinnable" ? noSolution.unwinnable : noSolution.unknown;
}

interface SolverProps {
  line: Replay | null;
  analysis: AnalysisState;
  /** Someone fell short, and no move is known to be to blame. */
  unproven: boolean;
  onRetry: () => void;
}

export function SolverNote({ line, analysis, unproven, onRetry }: SolverProps) {
  return (
    <div class="solver-note">
      <p class="aside" role="status">
        {solverSays(line, analysis, unproven)}
      </p>
      {analysis === "busy" && (unproven || !line) && (
        <Button label={page.askAgain} onClick={onRetry} />
      )}
    </div>
  );
}

export function Proof({ record, fault }: { record: RaceRecord; fault: string | null }) {
  const digest = commitmentOf(record.seed);
  return (
    <section class="panel stack review-proof" data-holds={!fault}>
      <h2>
        <Icon name={fault ? "warning" : "shield"} />
        {fault ? page.fails : page.checked}
      </h2>
      <p class="aside">{withNames(fault ?? page.holds)}</p>
      <details>
        <summary>{page.seedAndFingerprint}</summary>
        <p class="aside">{page.aboutFingerprint}</p>
        <dl class="aside">
          <ProofRow term={t.review.seed} digits={record.seed} />
          <ProofRow term={t.review.fingerprint} digits={record.commitment} />
          {digest !== record.commitment && <ProofRow term={page.digest} digits={digest} />}
        </dl>
      </details>
      <Download race={record.race} record={record} />
    </section>
  );
}

/** A record that was fetched with its seed may still be withheld, so the page's own copy is saved. */
export function Download({ race, record }: { race: string; record?: RaceRecord }) {
  const early = useSession().knownSeeds.of(race) !== null;
  const [copy, setCopy] = useState<string | null>(null);
  useEffect(() => {
    if (!early || !record) return;
    const link = URL.createObjectURL(
      new Blob([JSON.stringify(record)], { type: "application/json" }),
    );
    setCopy(link);
    return () => URL.revokeObjectURL(link);
  }, [record]);
  return (
    <a class="button" href={copy ?? recordLink(race)} download={`race-${race}.json`}>
      {record && <Icon name="download" />}
      {page.download}
    </a>
  );
}
