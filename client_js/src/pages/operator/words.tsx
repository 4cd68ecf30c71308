import { useId, useState } from "preact/hooks";
import { isolate } from "../../text/index.ts";
import { Button } from "../../ui/index.ts";
import { ActionButton, Fault, say, useAction, type ViewProps } from "./acting.tsx";

/** A message is at most 4 KiB, and a character at most 4 bytes. A piece ends where a word does. */
const PIECE = /[\s\S]{1,900}(?:[\r\n,;\t、،]|$)|[\s\S]{1,900}/gu;

export const Words = ({ view }: ViewProps) => (
  <>
    <WordList to="blocked" words={view.blocked} />
    <WordList to="allowed" words={view.allowed} />
  </>
);

function WordList({ to, words }: { to: "blocked" | "allowed"; words: string[] }) {
  const [typed, setTyped] = useState("");
  const { send, fault } = useAction(() => setTyped(""));
  const id = useId();
  const { title, help, add } = say.words[to];
  const submit = (event: Event) => {
    event.preventDefault();
    const pieces = typed.match(PIECE) ?? [];
    send(...pieces.map((words) => ({ type: "operator_words", words, to }) as const));
  };
  return (
    <form class="panel stack" onSubmit={submit}>
      <h2 id={id}>{title}</h2>
      <p class="aside">{help}</p>
      <textarea
        class="field"
        dir="auto"
        rows={3}
        aria-labelledby={id}
        spellcheck={false}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <Fault text={fault} />
      <Button type="submit" look="primary" label={add} />
      <div class="operator-actions">
        {words.map((word) => (
          <ActionButton
            key={word}
            icon="close"
            label={<bdi translate={false}>{word}</bdi>}
            aria-label={say.words.remove({ word: isolate(word) })}
            request={{ type: "operator_words", words: word, to: null }}
          />
        ))}
      </div>
    </form>
  );
}
