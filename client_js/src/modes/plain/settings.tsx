import { useId, useState } from "preact/hooks";
import type { SettingsChange } from "../../protocol/index.ts";
import { HowToPlay } from "../../table/index.ts";
import { t } from "../../text/index.ts";
import { type Choices, type SettingText, say, settingTexts } from "../../text/modes/plain.ts";
import { Button, Prompt, type RoomProps, useSession, useTerms } from "../../ui/index.ts";
import { Presets, presetOf } from "./presets.tsx";

const MINUTES = [1, 2, 3, 5, 10, 15, 20, 30, 60];
const SEATS = [1, 2, 3, 4, 5, 6, 7, 8];

export function RoomSettings({ room }: RoomProps) {
  const { requests, membership } = useSession();
  const [more, setMore] = useState(() => !presetOf(room));
  const terms = useTerms(room);
  const [reading, setReading] = useState(false);
  const [seed, setSeed] = useState<string | null>(null);
  const { variant, seats, seconds, series, difficulty } = room.settings;
  const configure = (settings: SettingsChange) => requests.send({ type: "configure", settings });
  const choices: Choices = { ...room.settings, deal: difficulty };
  const texts = settingTexts();
  const setting = <Name extends keyof Choices>(name: Name, options: Choices[Name][]) => {
    const value = choices[name];
    const onPick = (picked: Choices[Name]) => configure({ [name]: picked });
    return <Choice words={texts[name]} value={value} options={options} onPick={onPick} />;
  };
  const seated = room.seats.filter((seat) => !seat.left).length;
  const seatCounts = SEATS.filter((count) => count >= seated);
  const clocks = [...new Set([...MINUTES.map((minutes) => minutes * 60), seconds])];
  clocks.sort((a, b) => a - b);
  const custom = (room.custom && room.phase === "lobby") || seed !== null;
  const chooseSeed = () => {
    configure({ seed: seed?.trim() || null });
    setSeed(null);
  };
  const everySetting = (
    <>
      {setting("variant", ["rainbow", "rainbow-fan", "canfield"])}
      <Choice<Choices["deal"]>
        words={texts.deal}
        value={custom ? "custom" : difficulty}
        options={["easy", "medium", "tricky", "hard", "random", "custom"]}
        onPick={(it) => (it === "custom" ? setSeed("") : configure({ difficulty: it, seed: null }))}
      />
      {seed !== null && (
        <Prompt
          title={t.customDeal}
          words={say.seed}
          value={seed}
          input={{ placeholder: say.seedExample, ...VERBATIM }}
          onInput={setSeed}
          onSubmit={chooseSeed}
          onClose={() => setSeed(null)}
        />
      )}
      {setting("seats", seatCounts)}
      {(seats > 1 || series > 1) && setting("series", [1, 2, 3, 5])}
      {setting("seconds", clocks)}
      {setting("undo", [true, false])}
      {setting("boards", ["live", "delayed", "hidden"])}
      {setting("public", [false, true])}
    </>
  );
  return (
    <section class="panel settings">
      <div class="panel-top">
        <h2>{say.settings}</h2>
        <Button look="quiet" label={say.howToPlay} onClick={() => setReading(true)} />
      </div>
      {membership.isHost ? (
        <>
          <Presets room={room} />
          <details open={more} onToggle={(event) => setMore(event.currentTarget.open)}>
            <summary>
              <b>{t.pages.more}</b> <span class="aside">{terms}</span>
            </summary>
            {everySetting}
          </details>
        </>
      ) : (
        everySetting
      )}
      {reading && <HowToPlay variant={variant} onClose={() => setReading(false)} />}
    </section>
  );
}

const VERBATIM = { autocomplete: "off", autocapitalize: "off", spellcheck: false };

interface ChoiceProps<Value> {
  words: SettingText<Value>;
  value: Value;
  options: Value[];
  onPick: (value: Value) => void;
}

/** One setting: a menu for the host, and its value for everyone else. */
function Choice<Value>({ words, value, options, onPick }: ChoiceProps<Value>) {
  const id = useId();
  const { isHost } = useSession().membership;
  const { name, about } = words.option(value);
  return (
    <div class="setting">
      {isHost ? <label for={id}>{words.label}</label> : <b>{words.label}</b>}
      {isHost ? (
        <span class="picker">
          <select
            id={id}
            class="field"
            aria-describedby={`${id}-about`}
            value={String(value)}
            onChange={(event) => onPick(options[event.currentTarget.selectedIndex] ?? value)}
          >
            {options.map((option) => (
              <option key={option} value={String(option)}>
                {words.option(option).name}
              </option>
            ))}
          </select>
        </span>
      ) : (
        <span>{name}</span>
      )}
      <p id={`${id}-about`} class="aside">
        {about}
      </p>
    </div>
  );
}
