import type { Session } from "../../session/index.ts";
import { isolate } from "../../text/index.ts";
import { say } from "../../text/modes/event.ts";
import {
  Link,
  type Mode,
  type TitledScreen,
  useClock,
  useSession,
  withNames,
} from "../../ui/index.ts";
import { EVENT, eventPath, readEventLink, readEventPath } from "./address.ts";
import { eventAtAddress, takeArrival } from "./arrivals.ts";
import { eventOf } from "./following.ts";
import { FieldLine, FieldSummary, LeaveHeat } from "./heat.tsx";
import { CreatePage, EventOverlay, FollowedPage, StandingsPage } from "./on-demand.ts";
import { EventsOnHome, RunAnEvent } from "./organiser/home.tsx";
import { enteredEvent } from "./way-back.ts";
import "./event.css";

export const event: Mode = {
  kind: EVENT,
  get name() {
    return say.name;
  },
  ratings: "never",
  intercept: takeArrival,
  followingAtAddress: eventAtAddress,
  readLink: readEventLink,
  showsPage,
  pages: { events: () => [say.titles.create, <CreatePage />], e: eventPage },
  overlay: (session) => (eventOf(session).address ? <EventOverlay /> : undefined),
  slots: { homeMain: WayBack, homeMore: RunAnEvent, homeList: EventsOnHome },
  Standing: FieldLine,
  Summary: FieldSummary,
  Leave: LeaveHeat,
};

function eventPage(path: string[], session: Session): TitledScreen {
  const { code, view } = readEventPath(path);
  if (view === "standings") return [say.titles.standings, <StandingsPage key={code} code={code} />];
  return [eventOf(session).event?.settings.name ?? say.titles.event, <FollowedPage key={code} />];
}

/** A heat has the screen for its countdown, and after that while there are cards to watch. */
function showsPage(session: Session): boolean {
  const race = session.races.shown;
  if (!race) return true;
  if (!race.seat || race.room.phase === "countdown") return false;
  return (
    race.over || race.room.settings.boards === "hidden" || Boolean(eventOf(session).event?.keys)
  );
}

/** While a heat is on, the home page has its own way back to that. */
function WayBack({ primary }: { primary: boolean }) {
  const entered = enteredEvent(useSession().environment.storage, useClock().now());
  if (!entered || !primary) return null;
  return (
    <Link to={eventPath(entered.code)} look="button large event-way-back">
      <span>{withNames(say.backTo({ name: isolate(entered.name) }))}</span>
    </Link>
  );
}
