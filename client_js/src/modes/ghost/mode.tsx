import { useEffect, useState } from "preact/hooks";
import { HOME } from "../../platform/address.ts";
import { NextRace, RematchButton } from "../../race/index.ts";
import { isolate, t } from "../../text/index.ts";
import { say } from "../../text/modes/ghost.ts";
import {
  Button,
  CopyButton,
  type Mode,
  type RaceProps,
  ShareButton,
  Sheet,
} from "../../ui/index.ts";
import { friendRace, useOpener } from "../plain/entries.ts";
import { endPlayingFirst, isPlayingFirst } from "../plain/play-first.tsx";
import { GhostPage } from "./page.tsx";

const ghostLink = (race: string, seat: number) =>
  `${HOME}ghost/${encodeURIComponent(race)}/${seat}`;

export const ghost: Mode = {
  kind: "ghost",
  get name() {
    return say.name;
  },
  fixedDeal: true,
  ratings: "never",
  pages: {
    ghost: ([race = "", racer = ""]) => [say.name, <GhostPage race={race} racer={racer} />],
  },
  slots: {
    afterResult: Challenge,
    reviewRacer({ race, seat, name }) {
      const words = { label: say.challenge, what: say.challengeWith({ name: isolate(name) }) };
      return <CopyButton text={ghostLink(race, seat)} look="quiet" {...words} />;
    },
  },
  Result: ({ race }) => (
    <NextRace race={race}>
      <RematchButton label={say.again} />
    </NextRace>
  ),
};

/** The link with which a friend races the ghost of this person's run, or else a live race. */
function Challenge({ race }: RaceProps) {
  const [open, setOpen] = useState(() => isPlayingFirst(race.room));
  useEffect(endPlayingFirst, []);
  const live = useOpener(friendRace());
  if (!race.seat) return null;
  const link = ghostLink(race.id, race.room.seats.indexOf(race.seat));
  const show = () => setOpen(true);
  return (
    <>
      <Button look="quiet challenge" icon="ghost" label={say.challenge} onClick={show} />
      {open && (
        <Sheet title={say.challenge} onClose={() => setOpen(false)}>
          <div class="stack">
            <p>{say.aboutLink}</p>
            <p class="challenge-link digits" translate={false} data-testid="ghost-link">
              {link}
            </p>
            <div class="row">
              <CopyButton text={link} look="primary wide" />
              <ShareButton title={t.product} url={link} />
            </div>
            <div class="row">
              <Button look="quiet wide" label={say.live} {...live} />
            </div>
          </div>
        </Sheet>
      )}
    </>
  );
}
