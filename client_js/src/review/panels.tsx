// What stands beside the boards: the places, the solver's word, and the proof.

import { ghostLink } from "../platform/address.ts";
import { counted, isolate, ordinal } from "../text/format.ts";
import { CopyButton } from "../ui/copy.tsx";
import { commitmentOf } from "./deal.ts";
import { type AnalysisState, recordLink } from "./fetch.ts";
import { Glyph } from "./glyph.tsx";
import { tallyOf } from "./outcome.ts";
import type { RaceRecord } from "./record.ts";
import type { Replay, Run } from "./replay.ts";
import { RunAvatar, RunName } from "./tables.tsx";

interface PlacesProps {
  record: RaceRecord;
  replay: Replay;
  losses: Map<Run, number>;
  onLoss: (run: Run) => void;
}

export function Places({ record, replay, losses, onLoss }: PlacesProps) {
  const rows = replay.runs
    .map((run, seat) => ({ run, seat, place: record.racers[seat]?.place }))
    .sort((a, b) => (a.place ?? 0) - (b.place ?? 0));
  return (
    <ol class="review-places" aria-label="Places">
      {rows.map(({ run, seat, place }) => (
        <li key={seat} class={run.hue}>
          {place && rows.length > 1 && <span class="review-place">{ordinal(place)}</span>}
          <RunAvatar run={run} />
          <div class="review-racer">
            <p class="row">
              <RunName run={run} />
            </p>
            <p class="aside">{tallyOf(run)}</p>
            {losses.has(run) && (
              <button type="button" class="button quiet loss-link" onClick={() => onLoss(run)}>
                No way to win after move {losses.get(run)}
              </button>
            )}
            {run.frames.length > 1 && (
              <CopyButton
                text={ghostLink(record.race, seat)}
                label="Challenge a friend"
                what={`to race the ghost of ${isolate(run.name)}`}
                look="quiet"
              />
            )}
          </div>
        </li>
      ))}
    </ol>
  );
}

function solverSays(line: Replay | null, analysis: AnalysisState, unproven: boolean): string {
  const asked = typeof analysis !== "string";
  if (line) {
    const wins = `Seeing every card, the solver wins in ${counted(line.times.length, "move")}.`;
    if (!unproven) return wins;
    if (asked) return `${wins} It proved no move to have lost a game.`;
    return analysis === "busy"
      ? `${wins} It is too busy just now to look for losing moves.`
      : `${wins} It is looking for losing moves…`;
  }
  if (analysis === "thinking") return "The solver is looking for a way to win this deal…";
  if (!asked) return "The solver is too busy just now to say whether this deal can be won.";
  return analysis.verdict === "unwinnable"
    ? "This deal cannot be won, however it is played. The solver has proved it."
    : "The solver found no win in the time it had, and no proof that there is none.";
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
        <button type="button" class="button" onClick={onRetry}>
          Ask again
        </button>
      )}
    </div>
  );
}

export function Proof({ record, fault }: { record: RaceRecord; fault: string | null }) {
  const digest = commitmentOf(record.seed);
  return (
    <section class="panel stack review-proof" data-holds={!fault}>
      <h2>
        <Glyph name={fault ? "unsound" : "sound"} />
        {fault ? "This record fails its check" : "Checked in your browser"}
      </h2>
      <p class="aside">
        {fault ??
          "The deal matches its fingerprint, every move is legal, and the result follows from them."}
      </p>
      <details>
        <summary>Seed and fingerprint</summary>
        <p class="aside">
          The fingerprint, or commitment, is the SHA-256 of the seed. If it is the one you were
          shown before the start, the deal was fixed before anyone moved. It cannot show that nobody
          looked at it.
        </p>
        <dl class="aside">
          <dt>Seed</dt>
          <dd class="digits">{record.seed}</dd>
          <dt>Fingerprint</dt>
          <dd class="digits">{record.commitment}</dd>
          {digest !== record.commitment && (
            <>
              <dt>SHA-256 of the seed</dt>
              <dd class="digits">{digest}</dd>
            </>
          )}
        </dl>
      </details>
      <a class="button" href={recordLink(record.race)} download={`race-${record.race}.json`}>
        <Glyph name="download" />
        Download the record
      </a>
    </section>
  );
}
