import { t } from "../text/index.ts";
import { BareButton } from "../ui/index.ts";
import type { Run } from "./replay.ts";
import { RunAvatar } from "./tables.tsx";
import { page } from "./words.ts";

interface ViewsProps {
  runs: Run[];
  followed: Run | null;
  /** Whether a line of the solver's is on show. */
  solving: boolean;
  onFollow: (run: Run | null) => void;
  /** Without it, the solver has no line from the deal. */
  onSolver: (() => void) | undefined;
}

/** The choice of boards: all of them, one racer's, or the solver's. */
export function Views({ runs, followed, solving, onFollow, onSolver }: ViewsProps) {
  const choice = (run: Run | null) => ({
    "aria-pressed": followed === run,
    onClick: () => onFollow(run),
  });
  return (
    <fieldset class="analysis-views" aria-label={page.views} data-crowded={runs.length > 3}>
      {runs.length > 1 && (
        <BareButton icon="grid" label={<span>{page.all}</span>} {...choice(null)} />
      )}
      {runs.map((run) => (
        <button key={run.hue} type="button" class={`of-racer ${run.hue}`} {...choice(run)}>
          <RunAvatar run={run} />
          <bdi class="name" translate={false}>
            {run.name}
          </bdi>
        </button>
      ))}
      {onSolver && <BareButton label={t.review.solver} aria-pressed={solving} onClick={onSolver} />}
    </fieldset>
  );
}
