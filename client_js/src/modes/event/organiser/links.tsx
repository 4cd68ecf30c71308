import { useState } from "preact/hooks";
import type { EventKeys, EventView } from "../../../protocol/index.ts";
import { say } from "../../../text/modes/event-organiser.ts";
import { Button, CopyButton } from "../../../ui/index.ts";
import { csvLink, eventLink } from "../api.ts";
import { useEvent } from "../following.ts";
import { AskingButton } from "./asking.tsx";
import { SettingsSheet } from "./settings-sheet.tsx";

/** Not a link on the page, since a browser shows where one leads, and this has a key in it. */
function download(href: string): void {
  Object.assign(document.createElement("a"), { href, download: "" }).click();
}

/** The secret links are only ever copied, since this screen may be on a wall or a stream. */
export function LinksAndSettings({ event, keys }: { event: EventView; keys: EventKeys }) {
  const followed = useEvent();
  const { code, phase } = event;
  const [editing, setEditing] = useState(false);
  const [firstKey] = useState(keys.organiser);
  const { title, answer, ...endings } = say.endingEvent;
  return (
    <section class="panel stack console-links">
      <div class="panel-top">
        <h2>{say.more}</h2>
      </div>
      {phase === "entry" && <Button label={say.settings} onClick={() => setEditing(true)} />}
      {editing && <SettingsSheet event={event} onClose={() => setEditing(false)} />}
      <ul class="stream-links">
        <li class="setting">
          <b>{say.csv.name}</b>
          <Button
            icon="download"
            label={say.download}
            onClick={() => download(csvLink(code, keys.export))}
          />
          <p class="aside">{say.csv.about}</p>
        </li>
        <Secret words={say.organiserLink} link={eventLink(code, "organise", keys.organiser)} />
        <Secret words={say.casterLink} link={eventLink(code, "watch", keys.caster)} />
        <Secret words={say.overlay} link={eventLink(code, "overlay", keys.caster)} />
      </ul>
      <div class="row console-buttons">
        <AskingButton
          label={say.newKeys}
          words={say.renewal}
          onConfirm={() => followed.organise({ type: "renew_event_keys" })}
        />
        {phase !== "over" && (
          <AskingButton
            label={say.endEvent}
            words={{ title, answer, text: endings[phase] }}
            onConfirm={() => followed.organise({ type: "end_event" })}
          />
        )}
      </div>
      <p class="console-news" role="status">
        {keys.organiser !== firstKey && say.renewed}
      </p>
    </section>
  );
}

function Secret({
  words: { name, about },
  link,
}: {
  words: { name: string; about: string };
  link: string;
}) {
  return (
    <li class="setting">
      <b>{name}</b>
      <CopyButton key={link} text={link} label={say.copy} what={name} />
      <p class="aside">{about}</p>
    </li>
  );
}
