import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { t } from "../text/index.ts";
import { Button, Question, type RaceProps, useMode, useSession } from "../ui/index.ts";
import { RaceClock } from "./clock.tsx";
import { hasCompany, ReactionTray } from "./reactions.tsx";
import { ScoreStrip } from "./score-strip.tsx";
import "./layout.css";
import "./banners.css";

type Content = { title: string; children: ComponentChildren };
type FrameProps = Content & { top: ComponentChildren; standing?: ComponentChildren; look?: string };

/** The frame of a race: a slim strip, and the rest of the screen for cards. */
export function RaceFrame(props: FrameProps) {
  return (
    <div class={props.look ? `race-layout ${props.look}` : "race-layout"}>
      <header class="race-layout-top">
        {props.top}
        {props.standing && <div class="race-layout-standing">{props.standing}</div>}
      </header>
      <main class="race-layout-felt" tabIndex={-1}>
        <h1 class="visually-hidden">{props.title}</h1>
        {props.children}
      </main>
    </div>
  );
}

/** The frame around the race in this page's room. */
export function RaceLayout({ race, ...content }: RaceProps & Content) {
  const { connection, reactions, leave } = useSession();
  const [leaving, setLeaving] = useState(false);
  const stay = () => setLeaving(false);
  const back = () => (race.seat?.status === "racing" ? setLeaving(true) : leave());
  const mode = useMode(race.room);
  const warning = [t.race.leaveWarning, mode.leaveWarning].join(" ").trim();
  const top = (
    <>
      {mode.Leave ? (
        <mode.Leave race={race} />
      ) : (
        <Button look="quiet square" icon="back" aria-label={t.race.leave} onClick={back} />
      )}
      <ScoreStrip race={race} reactions={reactions} />
      {!race.over && <RaceClock room={race.room} clock={connection.clock} />}
      {hasCompany(race.room) && <ReactionTray />}
      {mode.Tools && <mode.Tools />}
    </>
  );
  return (
    <>
      <RaceFrame top={top} standing={mode.Standing && <mode.Standing race={race} />} {...content} />
      {leaving && (
        <Question title={t.race.leaveQuestion} text={warning} onClose={stay}>
          <Button look="wide" label={t.race.leaveRace} onClick={leave} />
          <Button look="primary wide" label={t.race.keepRacing} onClick={stay} />
        </Question>
      )}
    </>
  );
}
