import { useRef } from "preact/hooks";
import { keepFocus } from "./dom.ts";
import { useNoteKeys } from "./note-keys.ts";

export interface Note {
  kind: "refusal" | "question" | "stuck" | "hint" | "lesson" | "news";
  words: string;
  /** The last is the one put forward. */
  answers?: [label: string, act: () => void][];
}

/** The table's one line of talk. Its room is always kept, so it never covers or shifts a card. */
export function NoteLine({ note, game }: { note: Note | null; game: string }) {
  const line = useRef<HTMLDivElement>(null);
  useNoteKeys(line, note?.kind === "question" && note.words, note?.answers?.[0]?.[1]);
  return (
    <div ref={line} class="table-note" data-kind={note?.kind}>
      {!note && <b class="table-game">{game}</b>}
      <p aria-live="polite">{note?.words}</p>
      <div class="table-answers">
        {note?.answers?.map(([label, act], index, { length }) => (
          // Keyed from the end, so that the focus stays on the main answer from step to step.
          <button
            key={length - index}
            type="button"
            class="table-answer"
            onClick={act}
            onMouseDown={keepFocus}
          >
            {label}
          </button>
        ))}
      </div>
    </div>
  );
}
