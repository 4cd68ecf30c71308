import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Play } from "../play/play.ts";
import { locale, t } from "../text/index.ts";
import { useDelayed, useTimeout } from "../ui/index.ts";
import { TableController } from "./controller.ts";
import { Control } from "./controls.tsx";
import { HelpDialog } from "./help-dialog.tsx";
import { useLessonNote } from "./lesson-note.ts";
import { type Note, NoteLine } from "./note.tsx";
import { OptionsSheet } from "./options-sheet.tsx";
import { applySuitColours, usePreference, useSide } from "./preferences.ts";
import { LAYOUTS } from "./sides.ts";
import { describeHint } from "./speech.ts";
import "./play-table.css";
import "./sides.css";

export interface PlayTableProps {
  play: Play;
  /** The racer has said, and confirmed, that they are done. */
  onStop: () => void;
  hints?: boolean;
  /** Show the board, but take no moves. */
  locked?: boolean;
  /** The clock has run out, though the server may not have said so yet. */
  timeUp?: boolean;
  /** No score is kept, so stopping costs nothing. */
  unscored?: boolean;
}

const PASSING_NOTE_MS = 5000;
/** A wait for the server that is shorter than this needs no word. */
const SHORT_WAIT_MS = 400;

const playingOutNote = (): Note => ({ kind: "news", words: t.table.playingOut });

export function PlayTable({ play, onStop, hints = false, ...props }: PlayTableProps) {
  const { timeUp, unscored } = props;
  const waiting = waitingFor(play, timeUp);
  const locked = Boolean(props.locked || waiting);
  const wait: Note | null = useDelayed(Boolean(waiting), SHORT_WAIT_MS)
    ? { kind: "news", words: waiting }
    : null;
  const felt = useRef<HTMLDivElement>(null);
  const speech = useRef<HTMLParagraphElement>(null);
  const controller = useRef<TableController | null>(null);
  const [passing, setPassing] = useState<Note | null>(null);
  const [helping, setHelping] = useState(false);
  const [choosing, setChoosing] = useState(false);
  const [playingOut, setPlayingOut] = useState(false);
  const [side] = useSide();
  const lesson = useLessonNote(play);
  const [muted, setMuted] = usePreference("muted");
  const [fourColour, setFourColour] = usePreference("four-colour");

  const undo = () => play.allowsUndo && controller.current?.attempt("undo");

  useLayoutEffect(() => {
    if (!felt.current) return;
    applySuitColours();
    const created = new TableController(felt.current, play, LAYOUTS[side], {
      refuse: (words) => setPassing(words ? { kind: "refusal", words } : null),
      // A new node each time, so that the same words twice are spoken twice.
      say: (words) => speech.current?.replaceChildren(words),
      playingOut: setPlayingOut,
      commands: {
        u: undo,
        z: undo,
        h: () => hints && play.askForHint(),
        "?": () => setHelping(true),
      },
    });
    controller.current = created;
    return () => created.close();
  }, [play, hints]);

  useLayoutEffect(() => controller.current?.lock(locked), [play, hints, locked]);
  useLayoutEffect(() => controller.current?.hand.felt.rearrange(LAYOUTS[side]), [side]);
  // A note and the last words spoken are in the language that they were made in.
  useLayoutEffect(() => {
    setPassing(null);
    controller.current?.sayBoard();
  }, [locale()]);

  useTimeout(() => setPassing(null), passing && !passing.answers && PASSING_NOTE_MS, [passing]);

  const idle = locked || !play.deal || play.score === 52;
  const note = idle
    ? wait
    : (passing ?? (playingOut ? playingOutNote() : noteOnPlay(play)) ?? lesson.note);
  useLayoutEffect(() => {
    controller.current?.hand.light("shown", note === lesson.note ? lesson.piles : []);
  });

  function ask(words: string, label: string, act: () => void): void {
    const dismiss = () => setPassing(null);
    const agree = () => {
      dismiss();
      act();
    };
    const answers: Note["answers"] = [
      [t.cancel, dismiss],
      [label, agree],
    ];
    setPassing({ kind: "question", words, answers });
  }

  function restart(): void {
    const act = () => controller.current?.attempt("restart");
    if (play.stuck) act();
    else
      ask(t.table[unscored ? "unscoredRestartQuestion" : "restartQuestion"], t.table.restart, act);
  }

  function switchColours(): void {
    setFourColour(!fourColour);
    setPassing(fourColour ? null : { kind: "news", words: t.table.fourColours });
  }

  function teach(): void {
    setPassing(null);
    lesson.begin();
  }

  const stop = unscored ? onStop : () => ask(t.table.stopQuestion, t.table.stop, onStop);
  const back = { disabled: idle || !play.canUndo, urged: play.stuck };
  return (
    <section class="play-table" aria-label={t.table.title} data-side={side}>
      <div class="table-frame">
        <div ref={felt} class="felt" data-reads-taps />
        <NoteLine note={note} game={t.games[play.variant]} />
        <div class="table-controls">
          {play.allowsUndo && <Control name="undo" onPress={undo} {...back} />}
          {play.allowsUndo && <Control name="restart" onPress={restart} {...back} />}
          {hints && <Control name="hint" disabled={idle} onPress={() => play.askForHint()} />}
          <Control name="stop" disabled={idle} urged={play.stuck} onPress={stop} />
          <Control name="rules" onPress={() => setHelping(true)} />
          <Control name="sound" pressed={!muted} onPress={() => setMuted(!muted)} />
          <Control name="colours" pressed={fourColour} onPress={switchColours} />
          <Control name="options" onPress={() => setChoosing(true)} />
        </div>
      </div>
      <p ref={speech} class="visually-hidden table-speech" aria-live="polite" />
      {choosing && <OptionsSheet onClose={() => setChoosing(false)} />}
      {helping && (
        <HelpDialog variant={play.variant} onClose={() => setHelping(false)} onLesson={teach} />
      )}
    </section>
  );
}

/** Why the table takes no moves until the server has answered, if that is so. */
function waitingFor({ finishing, stopping }: Play, timeUp = false): string {
  if (timeUp) return t.waiting.timeUp;
  if (finishing) return t.waiting.toFinish;
  return stopping ? t.waiting.toStop : "";
}

function noteOnPlay({ deal, position, overruled, hint, stuck, allowsUndo }: Play): Note | null {
  if (overruled) return { kind: "refusal", words: overruled };
  if (hint && deal && position && (hint.move || !stuck)) {
    return { kind: "hint", words: describeHint({ deal, position }, hint.move) };
  }
  return stuck ? { kind: "stuck", words: allowsUndo ? t.table.stuck : t.table.stuckForGood } : null;
}
