import { useState } from "preact/hooks";
import { isolate } from "../text/index.ts";
import { Button } from "../ui/index.ts";
import { Verdict } from "./mistake-card.tsx";
import type { JudgedLine } from "./record.ts";
import type { Run } from "./replay.ts";
import { page } from "./words.ts";

const SHOWN_AT_FIRST = 4;

/** What became of a line, and the number of the move after which that is best seen. */
export function fateOf(line: JudgedLine, run: Run): [said: string, played: number] {
  const say = page.attempts;
  const { outcome, mistake, last, winnable_after: winnable, lost_after: lost } = line;
  if (mistake) return [(line.undone ? say.undone : say.lostAfter)(mistake), mistake.move - 1];
  if (outcome === "winnable") return [run.frames[last + 1] ? say.restarted : say.ended, last];
  if (outcome === "won") return [say.won, last];
  if (lost === null) return [say.undecided, last];
  if (winnable !== null) return [say.lostBetween({ from: winnable + 1, to: lost }), winnable];
  return [lost < line.first ? say.lostAtDeal : say.lostBy({ move: lost }), lost];
}

/** An attempt is a stretch between restarts that has a move in it. */
const triesIn = ({ frames }: Run): number =>
  frames.filter(
    ({ move }, number) =>
      move !== "restart" && ["", "restart"].includes(frames[number - 1]?.move ?? "-"),
  ).length;

interface Props {
  run: Run;
  lines: JudgedLine[];
  onShow: (played: number) => void;
}

/** The solver's word on each of one racer's tries. */
export function Attempts({ run, lines, onShow }: Props) {
  const [all, setAll] = useState(false);
  const say = page.attempts;
  const numbered = lines.some(({ attempt }) => attempt > 1);
  const worthTelling = numbered ? lines : lines.filter(({ outcome }) => outcome !== "won");
  if (!worthTelling.length) return null;
  const notJudged = numbered ? triesIn(run) - lines.filter(({ undone }) => !undone).length : 0;
  return (
    <>
      <ol class="attempts" aria-label={say.label({ name: isolate(run.name) })}>
        {worthTelling.slice(0, all ? undefined : SHOWN_AT_FIRST).map((line) => {
          const [said, played] = fateOf(line, run);
          return (
            <li key={`${line.first} ${line.undone}`}>
              <button
                type="button"
                class={line.mistake ? "loss-link" : ""}
                onClick={() => onShow(played)}
              >
                <span>
                  {numbered ? say.numbered({ attempt: line.attempt, said }) : said}{" "}
                  {line.mistake?.foresight && <Verdict of={line.mistake.foresight} />}
                </span>
              </button>
            </li>
          );
        })}
      </ol>
      {worthTelling.length > SHOWN_AT_FIRST && (
        <Button
          look="quiet"
          label={all ? say.showFewer : say.showAll({ lines: worthTelling.length })}
          onClick={() => setAll(!all)}
        />
      )}
      {notJudged > 0 && <p class="aside">{say.notJudged({ tries: notJudged })}</p>}
    </>
  );
}
