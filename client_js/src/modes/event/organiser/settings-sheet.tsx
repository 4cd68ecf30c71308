import { useEffect, useState } from "preact/hooks";
import type { EventView } from "../../../protocol/index.ts";
import { form, say } from "../../../text/modes/event-organiser.ts";
import { Button, Sheet, useSession } from "../../../ui/index.ts";
import { useEvent } from "../following.ts";
import { changesTo, draftOf } from "./draft.ts";
import { MoreFields, NameField, useCheckedForm } from "./fields.tsx";

/** It stays open until the server has taken the change, so that a refusal loses nothing typed. */
export function SettingsSheet({ event, onClose }: { event: EventView; onClose: () => void }) {
  const followed = useEvent();
  const { notices } = useSession();
  const [saved] = useState(() => draftOf(event));
  const [draft, setDraft] = useState(saved);
  const [sent, setSent] = useState<{ notice: typeof notices.latest } | null>(null);
  const save = () => {
    setSent({ notice: notices.latest });
    followed.organise({ type: "configure_event", settings: changesTo(saved, draft) });
  };
  const { faults, props } = useCheckedForm(draft, save, saved);
  const saving = followed.pending.some(({ type }) => type === "configure_event");
  // A refusal comes as a notice, which the sheet would cover.
  const refusal = sent && notices.latest !== sent.notice ? notices.latest?.text : undefined;
  useEffect(() => {
    if (sent && !saving && !refusal) onClose();
  }, [sent, saving]);
  const fields = { draft, faults, onChange: setDraft };
  return (
    <Sheet title={say.settingsTitle} onClose={onClose}>
      <form class="event-form" {...props}>
        <NameField {...fields} />
        <MoreFields {...fields} hasSeeds={saved.deal === "custom"} />
        <div class="event-form-send">
          <p class="fault" role="alert">
            {Object.values(faults)[0] ?? refusal}
          </p>
          <Button type="submit" look="primary" label={saving ? form.saving : form.save} />
        </div>
      </form>
    </Sheet>
  );
}
