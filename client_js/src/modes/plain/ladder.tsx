// The three bots, as steps to climb.
import { useEffect } from "preact/hooks";
import { useOwnProfile } from "../../pages/api.ts";
import { HomeTile } from "../../pages/home-tile.tsx";
import type { BotLevel } from "../../protocol/index.ts";
import { say } from "../../text/modes/plain.ts";
import { Button, Icon, type RaceProps, type Slots } from "../../ui/index.ts";
import { botRace, useOpener } from "./entries.ts";
import "./ladder.css";

const LEVELS: BotLevel[] = ["casual", "steady", "expert"];

/** The step above the highest that has been climbed. There is none above the expert. */
function stepAbove(beaten: string[]): BotLevel | undefined {
  return LEVELS[LEVELS.findLastIndex((level) => beaten.includes(level)) + 1];
}

let latest: BotLevel = "casual";

/** The step that this page last offered, for when there is no time to ask the server. */
export const latestStep = (): BotLevel => latest;

function useBeaten(): string[] {
  const profile = useOwnProfile();
  useEffect(() => {
    if (profile) latest = stepAbove(profile.bots_beaten ?? []) ?? "expert";
  }, [profile]);
  return profile?.bots_beaten ?? [];
}

export function LadderTile() {
  const next = stepAbove(useBeaten());
  const detail = next ? say.ladder.next({ level: say.levels[next].name }) : say.ladder.climbed;
  const opener = useOpener(botRace(next ?? "expert"));
  return <HomeTile icon="bot" label={say.raceBot} detail={detail} {...opener} />;
}

/** After a race against one of the server's bots alone. */
export function LadderOnResult({ race: { room, seat } }: RaceProps) {
  const againstBot = room.seats.length === 2 && room.seats.some(({ level }) => level);
  // Spectators would be left behind in this room.
  return seat && againstBot && room.spectators === 0 && <OwnLadder />;
}

function OwnLadder() {
  return (
    <div class="bot-ladder-named">
      <span class="aside" aria-hidden="true">
        {say.ladder.title}
      </span>
      <Ladder beaten={useBeaten()} own />
    </div>
  );
}

export function LadderOnProfile({ beaten, own }: Slots["profile"]) {
  if (!own && beaten.length === 0) return null;
  return (
    <section class="panel stack" aria-label={say.ladder.title}>
      <h2>{say.ladder.title}</h2>
      <Ladder beaten={beaten} own={own} />
      {own && <p class="aside">{say.ladder.about}</p>}
    </section>
  );
}

function Ladder({ beaten, own }: Slots["profile"]) {
  const next = own && stepAbove(beaten);
  return (
    <ol class="bot-ladder" aria-label={say.ladder.title}>
      {LEVELS.map((level) => (
        <li key={level} data-beaten={beaten.includes(level)} data-next={level === next}>
          <Step level={level} beaten={beaten.includes(level)} own={own} />
        </li>
      ))}
    </ol>
  );
}

function Step({ level, beaten, own }: { level: BotLevel; beaten: boolean; own: boolean }) {
  const opener = useOpener(botRace(level));
  const label = (
    <>
      <Icon name={beaten ? "check" : "bot"} /> {say.levels[level].name}
      {beaten && <span class="visually-hidden"> {say.ladder.beaten}</span>}
    </>
  );
  return own ? <Button label={label} {...opener} /> : <span>{label}</span>;
}
