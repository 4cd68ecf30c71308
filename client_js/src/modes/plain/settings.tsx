import { useId, useState } from "preact/hooks";
import type { Room, Settings, SettingsChange, VariantName } from "../../protocol/index.ts";
import { HowToPlay } from "../../race/how-to-play.tsx";
import type { Visit } from "../../session/session.ts";
import { counted, DEALS, duration, GAMES } from "../../text/format.ts";
import { Sheet } from "../../ui/sheet.tsx";

type DealKind = Settings["difficulty"] | "custom";
type Configure = (change: SettingsChange) => void;

const MINUTES = [1, 2, 3, 5, 10, 15, 20, 30, 60];
const SERIES = [1, 2, 3, 5];
const SPOILER = "Only “Scores only” stops a racer from watching as another guest.";
const BOARDS: Record<Settings["boards"], { label: string; about: string }> = {
  live: { label: "Live boards", about: "Every move as it is made." },
  delayed: { label: "30 s behind", about: "The whole race, half a minute late." },
  hidden: { label: "Scores only", about: "No cards until the race is over." },
};

export function RoomSettings({ visit, room }: { visit: Visit; room: Room }) {
  const [reading, setReading] = useState(false);
  const { variant, seats, seconds, undo, boards, series, public: listed } = room.settings;
  const editable = visit.hosting;
  const configure: Configure = (settings) => visit.ask({ type: "configure", settings });
  const seated = room.seats.filter((seat) => !seat.left).length;
  const clocks = [...new Set([...MINUTES.map((minutes) => minutes * 60), seconds])];
  return (
    <section class="panel settings">
      <div class="panel-top">
        <h2>The race</h2>
        <button type="button" class="button quiet" onClick={() => setReading(true)}>
          How to play
        </button>
      </div>
      <Choice
        label="Game"
        about={GAMES[variant].about}
        value={variant}
        options={Object.entries(GAMES).map(([id, game]) => [id as VariantName, game.name])}
        editable={editable}
        onPick={(variant) => configure({ variant })}
      />
      <Deal room={room} editable={editable} configure={configure} />
      <Choice
        label="Seats"
        about="Everyone gets the same deal."
        value={seats}
        options={[1, 2, 3, 4, 5, 6, 7, 8]
          .filter((count) => count >= seated)
          .map((count) => [count, count === 1 ? "Practice" : counted(count, "racer")])}
        editable={editable}
        onPick={(seats) => configure({ seats })}
      />
      {(seats > 1 || series > 1) && (
        <Choice
          label="Series"
          about={
            series > 1 ? "The score starts again if someone new sits down." : "No score is kept."
          }
          value={series}
          options={SERIES.map((wins) => [wins, wins > 1 ? `First to ${wins}` : "Single races"])}
          editable={editable}
          onPick={(series) => configure({ series })}
        />
      )}
      <Choice
        label="Time limit"
        about="If nobody finishes, the most cards home wins."
        value={seconds}
        options={clocks.sort((a, b) => a - b).map((time) => [time, duration(time)])}
        editable={editable}
        onPick={(seconds) => configure({ seconds })}
      />
      <Choice
        label="Undo and restart"
        about={undo ? "Going back costs only time." : "Every move is final."}
        value={undo}
        options={[
          [true, "Allowed"],
          [false, "Not allowed"],
        ]}
        editable={editable}
        onPick={(undo) => configure({ undo })}
      />
      <Choice
        label="Spectators see"
        about={`${BOARDS[boards].about} ${SPOILER}`}
        value={boards}
        options={Object.entries(BOARDS).map(([id, { label }]) => [id as typeof boards, label])}
        editable={editable}
        onPick={(boards) => configure({ boards })}
      />
      <Choice
        label="Who can join"
        about={listed ? "The room is in this server's public list." : "Only people with the code."}
        value={listed}
        options={[
          [false, "Invited only"],
          [true, "Anyone"],
        ]}
        editable={editable}
        onPick={(listed) => configure({ public: listed })}
      />
      {reading && <HowToPlay variant={variant} onClose={() => setReading(false)} />}
    </section>
  );
}

interface ChoiceProps<Value> {
  label: string;
  about: string;
  value: Value;
  options: [Value, string][];
  editable: boolean;
  onPick: (value: Value) => void;
}

function Choice<Value>({ label, about, value, options, editable, onPick }: ChoiceProps<Value>) {
  const id = useId();
  const pick = (index: number) => {
    const option = options[index];
    if (option) onPick(option[0]);
  };
  return (
    <div class="setting">
      {editable ? <label for={id}>{label}</label> : <b>{label}</b>}
      {editable ? (
        <span class="picker">
          <select
            id={id}
            class="field"
            aria-describedby={`${id}-about`}
            value={String(value)}
            onChange={(event) => pick(event.currentTarget.selectedIndex)}
          >
            {options.map(([option, text]) => (
              <option key={text} value={String(option)}>
                {text}
              </option>
            ))}
          </select>
        </span>
      ) : (
        <span>{options.find(([option]) => option === value)?.[1]}</span>
      )}
      <p id={`${id}-about`} class="aside">
        {about}
      </p>
    </div>
  );
}

function Deal(props: { room: Room; editable: boolean; configure: Configure }) {
  const { room, editable, configure } = props;
  const { difficulty } = room.settings;
  const custom = room.custom && room.phase === "lobby";
  const graded = Object.entries(DEALS).map(([id, { name }]): [DealKind, string] => [
    id as DealKind,
    name,
  ]);
  const [seed, setSeed] = useState<string | null>(null);
  const choose = (event: Event) => {
    event.preventDefault();
    configure({ seed: seed?.trim() || null });
    setSeed(null);
  };
  return (
    <>
      <Choice<DealKind>
        label="Deal"
        about={
          custom
            ? "Dealt from the host's own seed, so the host may know the cards. It may not be winnable."
            : DEALS[difficulty].about
        }
        value={custom || seed !== null ? "custom" : difficulty}
        options={[...graded, ["custom", "Custom deal"]]}
        editable={editable}
        onPick={(kind) =>
          kind === "custom" ? setSeed("") : configure({ difficulty: kind, seed: null })
        }
      />
      {seed !== null && (
        <Sheet title="Custom deal" onClose={() => setSeed(null)}>
          <form class="stack" onSubmit={choose}>
            <input
              class="field"
              aria-label="Seed"
              placeholder="A word, or an earlier race's seed"
              autocomplete="off"
              autocapitalize="off"
              spellcheck={false}
              autofocus
              value={seed}
              onInput={(event) => setSeed(event.currentTarget.value)}
            />
            <p class="aside">The same seed, of up to 64 characters, always deals the same cards.</p>
            <button type="submit" class="button primary">
              Use this seed
            </button>
          </form>
        </Sheet>
      )}
    </>
  );
}
