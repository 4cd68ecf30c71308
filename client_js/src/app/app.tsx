import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Ghost } from "../modes/ghost/page.tsx";
import { Lobby } from "../modes/plain/lobby.tsx";
import { Seeking } from "../modes/quick-match/search-page.tsx";
import { Home } from "../pages/home.tsx";
import { Daily, Leaderboard, Profile, Tv } from "../pages/index.ts";
import { Anteroom, Joining, Replaced, SeatAtStake, TurnedAway } from "../pages/joining.tsx";
import { addressed, addressedRoom } from "../platform/address.ts";
import { Countdown } from "../race/countdown.tsx";
import { Racing } from "../race/racing.tsx";
import { ReactionNews } from "../race/reactions.tsx";
import { Result } from "../race/result.tsx";
import { Watching } from "../race/watching.tsx";
import { Review } from "../review/index.ts";
import type { Visit } from "../session/session.ts";
import { useChanges, useDelayed } from "../ui/hooks.ts";
import { Banners } from "./banners.tsx";
import { Password } from "./password.tsx";

/** How long a finisher's table stays up, for the win's rainbow to reach its peak. */
const LAP_OF_HONOUR_MS = 3_000;

export function App({ visit }: { visit: Visit }) {
  useChanges(visit);
  const finished = visit.race?.seat?.status === "finished";
  const honoured = useDelayed(finished, LAP_OF_HONOUR_MS);
  const [title, screen] = screenFor(visit, finished && !honoured);
  useEffect(() => {
    document.title = title ? `${title} · Rainbow Race` : "Rainbow Race";
    // The control that had the focus went with the last screen.
    if (document.activeElement === document.body) {
      document.querySelector("main")?.focus({ preventScroll: true });
    }
    scrollTo(0, 0);
  }, [title]);
  return (
    <>
      {screen}
      {visit.locked && <Password visit={visit} wrong={visit.locked.wrong} />}
      <ReactionNews visit={visit} />
      <Banners visit={visit} />
    </>
  );
}

function screenFor(visit: Visit, celebrating: boolean): [title: string, screen: VNode] {
  const { room, race, turnedAway } = visit;
  if (visit.connection.status === "replaced") return ["Open elsewhere", <Replaced visit={visit} />];
  if (visit.seatAtStake) {
    return ["Your seat", <SeatAtStake visit={visit} code={visit.seatAtStake} />];
  }
  // TV follows rooms by itself, and stays TV while it is in one.
  if (addressed()[0] === "tv") return ["TV", <Tv visit={visit} />];
  if (!room) {
    if (visit.entry?.type === "seek") return ["Finding an opponent", <Seeking visit={visit} />];
    const page = pageFor(visit);
    if (page) return page;
    const invited = addressedRoom() !== null;
    if (turnedAway && (invited || turnedAway.code === "room_full")) {
      return ["Can't join", <TurnedAway visit={visit} />];
    }
    return invited ? ["Joining", <Joining visit={visit} />] : ["", <Home visit={visit} />];
  }
  if (!race && room.kind !== "plain") return ["Lobby", <Anteroom visit={visit} room={room} />];
  if (!race) return ["Lobby", <Lobby visit={visit} room={room} />];
  if (race.room.phase === "countdown") return ["Get set", <Countdown visit={visit} race={race} />];
  if (race.play && (celebrating || (!race.over && race.seat?.status === "racing"))) {
    return ["Racing", <Racing visit={visit} race={race} play={race.play} />];
  }
  if (race.over) return ["Result", <Result visit={visit} race={race} />];
  return ["Watching", <Watching visit={visit} race={race} />];
}

/** The pages that stand outside any room. */
function pageFor(visit: Visit): [title: string, screen: VNode] | null {
  const [page, subject, detail] = addressed();
  switch (page) {
    case "review":
      return ["Review", <Review race={subject} onTryAgain={(deal) => visit.practise(deal)} />];
    case "ghost":
      return ["Ghost race", <Ghost visit={visit} race={subject} racer={detail} />];
    case "me":
      return ["Your profile", <Profile visit={visit} player={visit.me.player} />];
    case "player":
      return ["Profile", <Profile key={subject} visit={visit} player={subject} />];
    case "leaderboard":
      return ["Leaderboard", <Leaderboard visit={visit} />];
    case "daily":
      return ["Daily deal", <Daily visit={visit} onPlay={() => visit.playDaily()} />];
    default:
      return null;
  }
}
