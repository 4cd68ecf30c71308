import { useId } from "preact/hooks";
import { t } from "../text/index.ts";
import { LanguageSwitch, Sheet } from "../ui/index.ts";
import { type Preference, usePreference, useSide } from "./preferences.ts";
import { SIDES } from "./sides.ts";
import "./options-sheet.css";

function Checkbox({ name, label, help }: { name: Preference; label: string; help: string }) {
  const [on, setOn] = usePreference(name);
  const helpId = useId();
  return (
    <div>
      <label>
        <input type="checkbox" checked={on} aria-describedby={helpId} onChange={() => setOn(!on)} />
        {label}
      </label>
      <p id={helpId} class="aside">
        {help}
      </p>
    </div>
  );
}

export function OptionsSheet({ onClose }: { onClose: () => void }) {
  const say = t.table.options;
  const [side, setSide] = useSide();
  const helpId = useId();
  return (
    <Sheet title={say.title} onClose={onClose}>
      <div class="table-options">
        <Checkbox name="auto-up" label={say.autoUp} help={say.autoUpHelp} />
        <fieldset aria-describedby={helpId}>
          <legend>{say.layout}</legend>
          <p id={helpId} class="aside">
            {say.layoutHelp}
          </p>
          {SIDES.map((each) => (
            <label key={each}>
              <input
                type="radio"
                name="side"
                checked={each === side}
                onChange={() => setSide(each)}
              />
              {say.sides[each]}
            </label>
          ))}
        </fieldset>
        <Checkbox name="four-colour" label={say.fourColours} help={t.table.fourColours} />
        <LanguageSwitch />
      </div>
    </Sheet>
  );
}
