// What someone sees who is not racing from this page: the way in, or why there is none.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { EventView } from "../../protocol/index.ts";
import { isolate, refusalText, t } from "../../text/index.ts";
import { say } from "../../text/modes/event.ts";
import { Button, LONGEST_NAME, useSession, withNames } from "../../ui/index.ts";
import { useEvent } from "./following.ts";
import { isEntered } from "./place.ts";
import { whyNoEntry } from "./waiting.ts";

type Props = { event: EventView };

export function Door({ event }: Props) {
  const followed = useEvent();
  const { asked, watching } = followed;
  const why = whyNoEntry(event);
  const enter = (label: string) => (
    <Button
      look="primary large"
      label={asked ? say.entering : label}
      onClick={() => followed.enter()}
    />
  );
  if (isEntered(event)) return <Notice title={say.elsewhere}>{enter(t.pages.playHere)}</Notice>;
  if (why) {
    return (
      <Notice title={why}>
        {event.phase !== "over" && <p>{say.mayWatch}</p>}
        {event.phase !== "round" && followed.mayWatch && !watching && event.phase !== "over" && (
          <JustWatch />
        )}
      </Notice>
    );
  }
  if (event.you) {
    return (
      <Notice title={say.youLeft}>
        <p>{say.pointsStand}</p>
        {enter(say.comeBack)}
      </Notice>
    );
  }
  if (!watching) return <EntryForm event={event} />;
  return (
    <Notice title={say.watching}>
      <Button label={say.joinIn} onClick={() => followed.watch(false)} />
    </Notice>
  );
}

function Notice({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="panel stack event-card">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

function JustWatch() {
  const followed = useEvent();
  return (
    <Button look="quiet" icon="eye" label={say.justWatch} onClick={() => followed.watch(true)} />
  );
}

function EntryForm({ event: { settings, round } }: Props) {
  const followed = useEvent();
  const { me } = useSession().connection;
  const [typed, setTyped] = useState("");
  const name = typed.trim();
  const tooLong = [...name].length > LONGEST_NAME;
  const refused = followed.refusal && refusalText(followed.refusal);
  const fault = tooLong ? t.session.nameTooLong({ most: LONGEST_NAME }) : refused;
  const help = settings.made_up_names ? say.madeUpNames : say.keepName({ name: isolate(me.name) });
  const submit = (event: Event) => {
    event.preventDefault();
    if (!tooLong) followed.enter(name);
  };
  return (
    <form class="panel stack event-entry" onSubmit={submit}>
      {round > 0 && <p>{say.lateEntry({ round: round + 1 })}</p>}
      <label for="event-name">{say.yourName}</label>
      <input
        id="event-name"
        class="field"
        dir="auto"
        autocomplete="nickname"
        autocapitalize="words"
        spellcheck={false}
        enterkeyhint="go"
        aria-describedby="event-name-help"
        aria-invalid={tooLong}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <p id="event-name-help" class={fault ? "fault" : "aside"} aria-live="polite">
        {fault ?? withNames(help)}
      </p>
      <Button
        type="submit"
        look="primary large"
        label={followed.asked ? say.entering : say.enter}
      />
      <JustWatch />
    </form>
  );
}
