import { useEffect } from "preact/hooks";
import type { Room } from "../../protocol/index.ts";
import { NextRace } from "../../race/index.ts";
import { isolate, t } from "../../text/index.ts";
import { say } from "../../text/modes/recorded.ts";
import {
  Button,
  Logo,
  type Mode,
  Page,
  type RaceProps,
  Slot,
  type Slots,
  useSession,
  withNames,
} from "../../ui/index.ts";
import { RECORDED, recordedMatch, startRecordedMatch, takeRecordedRefusal } from "./entry.ts";
import { ResultBanner } from "./result-banner.tsx";
import "./recorded.css";

export const recorded: Mode = {
  kind: RECORDED,
  get name() {
    return say.name;
  },
  ratings: "always",
  get leaveWarning() {
    return say.leaveWarning;
  },
  get sealedRun() {
    return say.waiting;
  },
  intercept: takeRecordedRefusal,
  entryScreen: (entry) => (entry === recordedMatch ? [say.name, <Starting />] : undefined),
  sealedHeadline: (race) => (race.seat && !race.moved ? say.run.empty : say.run.headline),
  slots: { whileSeeking: Offer, banner: ResultBanner },
  Countdown({ race: { room } }) {
    const name = recordingIn(room)?.name;
    return (
      <p class="countdown-note">
        <b>{name ? withNames(say.against.title({ name: isolate(name) })) : say.run.title}</b>{" "}
        {name ? say.against.about : say.run.about}
      </p>
    );
  },
  Standing: ({ race }) => (
    <p class="recorded-line">{recordingIn(race.room) ? say.against.line : say.run.line}</p>
  ),
  Result: ({ race }) =>
    race.seat && (
      <>
        {!recordingIn(race.room) && <WhatNext race={race} />}
        <NextRace race={race}>
          <Slot at="seekAgain" props={{}} />
        </NextRace>
      </>
    ),
};

const recordingIn = (room: Room) => room.seats.find((seat) => seat.ghost);

function Offer({ offered, due }: Slots["whileSeeking"]) {
  const session = useSession();
  const start = () => startRecordedMatch(session);
  useEffect(() => {
    if (due) start();
  }, [due]);
  return <Button look="primary large" label={say.start} data-offered={offered} onClick={start} />;
}

function Starting() {
  const { leave } = useSession();
  return (
    <Page name="door seeking busy">
      <Logo />
      <h1>{say.starting}</h1>
      <Button label={t.cancel} onClick={leave} />
    </Page>
  );
}

function WhatNext({ race }: RaceProps) {
  const fate = race.room.revealed_at === null ? say.run.raced : say.run.waits;
  return (
    <p class="result-aside" role="status">
      {race.moved ? fate : say.run.noMove}
    </p>
  );
}
