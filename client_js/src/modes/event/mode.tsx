import { say } from "../../text/modes/event.ts";
import { MessagePage, type Mode, type TitledScreen } from "../../ui/index.ts";
import { EVENT, readEventPath } from "./address.ts";
import { eventAtAddress, takeCreation, useEvent } from "./following.ts";
import { Console } from "./organiser/console.tsx";
import { CreatePage } from "./organiser/create-page.tsx";
import { EventsOnHome, RunAnEvent } from "./organiser/home.tsx";
import { Projector } from "./projector/page.tsx";
import { StandingsPage } from "./standings/page.tsx";

export const event: Mode = {
  kind: EVENT,
  name: say.name,
  ratings: "never",
  intercept: takeCreation,
  followingAtAddress: eventAtAddress,
  showsPage: ({ races }) => races.current?.over ?? true,
  pages: { events: () => [say.titles.create, <CreatePage />], e: eventPage },
  slots: { homeMore: RunAnEvent, homeLive: EventsOnHome },
  Result: () => null,
};

function eventPage(path: string[]): TitledScreen {
  const { code, view } = readEventPath(path);
  if (view === "standings") return [say.titles.standings, <StandingsPage key={code} code={code} />];
  return [say.name, <FollowedPage key={code} />];
}

/** The pages below this are drawn only once there is an `event`. */
function FollowedPage() {
  const { event, refusal, address } = useEvent();
  if (!event) return refusal && <MessagePage title={say.refused} text={refusal.message} />;
  if (address?.view === "projector") return <Projector />;
  return event.keys && <Console />;
}
