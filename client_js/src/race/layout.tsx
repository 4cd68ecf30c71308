import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Race } from "../session/race.ts";
import type { Visit } from "../session/session.ts";
import { Icon } from "../ui/icon.tsx";
import { Sheet } from "../ui/sheet.tsx";
import { RaceClock } from "./clock.tsx";
import { hasCompany, ReactionTray } from "./reactions.tsx";
import { ScoreStrip } from "./score-strip.tsx";
import "./layout.css";

export interface RaceProps {
  visit: Visit;
  race: Race;
}

/** The frame of a race: a slim strip, and the rest of the screen for cards. */
export function RaceLayout(props: RaceProps & { title: string; children: ComponentChildren }) {
  const { visit, race } = props;
  const [leaving, setLeaving] = useState(false);
  const leave = () => (race.seat?.status === "racing" ? setLeaving(true) : visit.leave());
  return (
    <div class="race-layout">
      <header class="race-layout-top">
        <button type="button" class="button quiet square" aria-label="Leave" onClick={leave}>
          <Icon name="back" />
        </button>
        <ScoreStrip race={race} reactions={visit.reactions} />
        {!race.over && <RaceClock room={race.room} clock={visit.connection.clock} />}
        {hasCompany(race.room) && <ReactionTray visit={visit} />}
      </header>
      <main class="race-layout-felt" tabIndex={-1}>
        <h1 class="visually-hidden">{props.title}</h1>
        {props.children}
      </main>
      {leaving && (
        <Sheet title="Leave this race?" onClose={() => setLeaving(false)}>
          <div class="stack">
            <p>
              Your best score stands, but you can't come back to this board.
              {race.room.kind === "match" && " The match still counts for your rating."}
            </p>
            <div class="row">
              <button type="button" class="button wide" onClick={() => visit.leave()}>
                Leave the race
              </button>
              <button type="button" class="button primary wide" onClick={() => setLeaving(false)}>
                Keep racing
              </button>
            </div>
          </div>
        </Sheet>
      )}
    </div>
  );
}
