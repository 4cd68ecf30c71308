import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Play } from "../play/play.ts";
import { TableController } from "./controller.ts";
import { Control, usePreference } from "./controls.tsx";
import { HelpDialog } from "./help-dialog.tsx";
import { lesson } from "./lesson.ts";
import { type Note, NoteLine } from "./note.tsx";
import { applySuitColours } from "./preferences.ts";
import { describeHint } from "./speech.ts";
import "./play-table.css";

export interface PlayTableProps {
  play: Play;
  /** The racer has said, and confirmed, that they are done. */
  onStop: () => void;
  hints?: boolean;
  /** Show the board, but take no moves. */
  locked?: boolean;
}

const PASSING_NOTE_MS = 5000;
/** Someone this far into a game has no more use for the lesson. */
const SELF_TAUGHT_SCORE = 8;

export function PlayTable({ play, onStop, hints = false, locked = false }: PlayTableProps) {
  const felt = useRef<HTMLDivElement>(null);
  const speech = useRef<HTMLParagraphElement>(null);
  const controller = useRef<TableController | null>(null);
  const [, redraw] = useState({});
  const [passing, setPassing] = useState<Note | null>(null);
  const [helping, setHelping] = useState(false);
  const [step, setStep] = useState(0);
  const [taught, setTaught] = usePreference("taught");
  const [muted, setMuted] = usePreference("muted");
  const [fourColour, setFourColour] = usePreference("four-colour");

  useLayoutEffect(() => {
    if (!felt.current) return;
    applySuitColours();
    const undo = () => play.allowsUndo && controller.current?.attempt("undo");
    const seated = new TableController(felt.current, play, {
      refuse: (words) => setPassing(words ? { kind: "refusal", words } : null),
      // A new node each time, so that the same words twice are spoken twice.
      say: (words) => speech.current?.replaceChildren(words),
      commands: {
        u: undo,
        z: undo,
        h: () => hints && play.askForHint(),
        "?": () => setHelping(true),
      },
    });
    controller.current = seated;
    const unsubscribe = play.subscribe(() => redraw({}));
    return () => {
      unsubscribe();
      seated.close();
    };
  }, [play, hints]);

  useLayoutEffect(() => controller.current?.lock(locked), [play, hints, locked]);

  useEffect(() => {
    if (!passing || passing.answers) return;
    const timer = setTimeout(() => setPassing(null), PASSING_NOTE_MS);
    return () => clearTimeout(timer);
  }, [passing]);

  const selfTaught = play.score >= SELF_TAUGHT_SCORE;
  useEffect(() => {
    if (selfTaught) setTaught(true);
  }, [selfTaught]);

  const idle = locked || !play.deal || play.score === 52;
  const steps = taught || !play.deal ? [] : lesson(play.deal);
  const note = idle ? null : (passing ?? noteOnPlay(play) ?? lessonNote());
  useLayoutEffect(() => {
    controller.current?.hand.light("shown", (note?.kind === "lesson" && steps[step]?.piles) || []);
  });

  function lessonNote(): Note | null {
    const words = steps[step]?.words;
    if (!words) return null;
    const end = () => setTaught(true);
    const onward: Note["answers"] = [
      ["Skip", end],
      ["Next", () => setStep(step + 1)],
    ];
    return { kind: "lesson", words, answers: step + 1 < steps.length ? onward : [["Got it", end]] };
  }

  function ask(words: string, label: string, act: () => void): void {
    const dismiss = () => setPassing(null);
    const agree = () => {
      dismiss();
      act();
    };
    const answers: Note["answers"] = [
      ["Cancel", dismiss],
      [label, agree],
    ];
    setPassing({ kind: "question", words, answers });
  }

  function restart(): void {
    if (play.stuck) play.restart();
    else ask("Go back to the deal? Your best score stands.", "Yes, restart", () => play.restart());
  }

  function switchColours(): void {
    const words = "Orange diamonds count as red, and blue clubs as black.";
    setFourColour(!fourColour);
    setPassing(fourColour ? null : { kind: "news", words });
  }

  function teach(): void {
    setPassing(null);
    setStep(0);
    setTaught(false);
  }

  const back = { disabled: idle || !play.canUndo, urged: play.stuck };
  return (
    <section class="play-table" aria-label="Your table">
      <div class="table-frame">
        <div ref={felt} class="felt" />
        <NoteLine note={note} />
        <div class="table-controls">
          {play.allowsUndo && (
            <Control icon="undo" label="Undo" onPress={() => play.undo()} {...back} />
          )}
          {play.allowsUndo && (
            <Control icon="restart" label="Restart" onPress={restart} {...back} />
          )}
          {hints && (
            <Control icon="hint" label="Hint" disabled={idle} onPress={() => play.askForHint()} />
          )}
          <Control
            icon="stop"
            label="I'm done"
            disabled={idle}
            urged={play.stuck}
            onPress={() => ask("Stop for good? Your best score stands.", "Yes, stop", onStop)}
          />
          <Control icon="rules" label="Rules" onPress={() => setHelping(true)} />
          <Control
            icon={muted ? "muted" : "sound"}
            label="Sound"
            pressed={!muted}
            onPress={() => setMuted(!muted)}
          />
          <Control icon="colours" label="Colours" pressed={fourColour} onPress={switchColours} />
        </div>
      </div>
      <p ref={speech} class="visually-hidden table-speech" aria-live="polite" />
      {helping && (
        <HelpDialog variant={play.variant} onClose={() => setHelping(false)} onLesson={teach} />
      )}
    </section>
  );
}

function noteOnPlay({ deal, position, overruled, hint, stuck, allowsUndo }: Play): Note | null {
  if (overruled) return { kind: "refusal", words: overruled };
  if (hint && deal && position && (hint.move || !stuck)) {
    return { kind: "hint", words: describeHint({ deal, position }, hint.move) };
  }
  if (!stuck) return null;
  const ways = allowsUndo ? "Undo, restart, or say you're done." : "Say when you're done.";
  return { kind: "stuck", words: `You're stuck: no move leads anywhere new. ${ways}` };
}
