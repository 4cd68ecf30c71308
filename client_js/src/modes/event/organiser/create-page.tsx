import { useState } from "preact/hooks";
import { keepInEntry, keptInEntry } from "../../../platform/address.ts";
import { refusalText } from "../../../text/index.ts";
import { form } from "../../../text/modes/event-organiser.ts";
import { termsOf } from "../../../text/modes/event-standings.ts";
import { Button, Link, Page, useClock, useSession } from "../../../ui/index.ts";
import { eventPath } from "../address.ts";
import { useEvent } from "../following.ts";
import { type Draft, FIRST_DRAFT, PRESETS, type Preset, settingsOf, withPreset } from "./draft.ts";
import { MoreFields, NameField, useCheckedForm } from "./fields.tsx";
import { ownEvents } from "./own-events.ts";

interface Typed {
  preset: Preset;
  draft: Draft;
}

/** What was typed is kept with the history entry, so a reload or Back loses none of it. */
function useTyped(): [Typed, (typed: Typed) => void] {
  const [typed, setTyped] = useState<Typed>(() => {
    const kept = keptInEntry() as Partial<Typed> | undefined;
    return { preset: kept?.preset ?? "class", draft: { ...FIRST_DRAFT, ...kept?.draft } };
  });
  const keep = (changed: Typed) => {
    keepInEntry(changed);
    setTyped(changed);
  };
  return [typed, keep];
}

export function CreatePage() {
  const followed = useEvent();
  const [{ preset, draft }, setTyped] = useTyped();
  const settings = settingsOf(draft);
  const { faults, props } = useCheckedForm(draft, () => {
    if (!followed.creating) followed.create(settings);
  });
  const fields = { draft, faults, onChange: (draft: Draft) => setTyped({ preset, draft }) };
  return (
    <Page name="event-create">
      <form class="event-form stack" {...props}>
        <header>
          <h1>{form.title}</h1>
          <p class="aside">{form.about}</p>
        </header>
        <OwnEvents />
        <fieldset class="event-presets" aria-label={form.kind}>
          {(Object.keys(PRESETS) as Preset[]).map((each) => (
            <label key={each}>
              <input
                type="radio"
                name="preset"
                checked={each === preset}
                onChange={() => setTyped({ preset: each, draft: withPreset(draft, each) })}
              />
              <b>{form.presets[each].name}</b> <span class="aside">{form.presets[each].about}</span>
            </label>
          ))}
        </fieldset>
        <div class="panel">
          <NameField {...fields} />
          <details>
            <summary>
              <b>{form.more}</b>{" "}
              <span class="aside">{termsOf(settings, settings.seeds !== null)}</span>
            </summary>
            <MoreFields {...fields} />
          </details>
        </div>
        <div class="event-form-send">
          <p class="fault" role="alert">
            {Object.values(faults)[0] ?? (followed.refusal && refusalText(followed.refusal))}
          </p>
          <Button
            type="submit"
            look="primary large"
            aria-busy={followed.creating}
            label={followed.creating ? form.creating : form.create}
          />
        </div>
      </form>
    </Page>
  );
}

function OwnEvents() {
  const events = ownEvents(useSession().environment.storage, useClock().now());
  if (events.length === 0) return null;
  return (
    <nav class="event-own" aria-label={form.own}>
      <b aria-hidden="true">{form.own}</b>
      {events.map(({ code, name }) => (
        <Link key={code} to={eventPath(code)}>
          <bdi class="name" translate={false}>
            {name}
          </bdi>
        </Link>
      ))}
    </nav>
  );
}
