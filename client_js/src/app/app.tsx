import { Fragment } from "preact";
import { useContext, useEffect } from "preact/hooks";
import { Banned } from "../pages/banned.tsx";
import { Home } from "../pages/home.tsx";
import { Joining, Refused, Replaced, SeatAtRisk, WaitingRoom } from "../pages/joining.tsx";
import { OFFLINE, OfflinePractice } from "../pages/offline.tsx";
import { currentPath } from "../platform/address.ts";
import { Countdown, Racing, ReactionNews, Result, Watching } from "../race/index.ts";
import { readPlace } from "../review/index.ts";
import type { Session } from "../session/index.ts";
import { LessonSheet } from "../table/index.ts";
import { locale, t } from "../text/index.ts";
import { AppContext, type Mode, type Modes, type TitledScreen, useDelayed } from "../ui/index.ts";
import { Banners } from "./banners.tsx";
import { Leaderboard, Operator, Profile, Review, Tv } from "./on-demand.ts";
import { PasswordSheet } from "./password-sheet.tsx";

/** How long a finisher's table stays up, for the win's rainbow to reach its peak. */
const CELEBRATION_MS = 3_000;

export function App() {
  const { session, modes } = useContext(AppContext);
  const finished = session.races.current?.seat?.status === "finished";
  const celebrated = useDelayed(finished, CELEBRATION_MS);
  const [title, screen] = screenFor(session, modes, finished && !celebrated);
  const variant = session.lesson.variant ?? session.membership.room?.settings.variant ?? "rainbow";
  useEffect(() => {
    document.title = title ? t.title({ screen: title }) : t.product;
  }, [title, locale()]);
  useEffect(() => {
    // The control that had the focus went with the last screen.
    if (document.activeElement === document.body) {
      document.querySelector("main")?.focus({ preventScroll: true });
    }
    scrollTo(0, 0);
  }, [title]);
  return (
    <>
      <Fragment key={session.deletions}>{screen}</Fragment>
      {session.password.prompt && <PasswordSheet />}
      {session.lesson.open && <LessonSheet variant={variant} onClose={session.lesson.finish} />}
      <ReactionNews />
      <Banners />
    </>
  );
}

function screenFor(session: Session, modes: Modes, celebrating: boolean): TitledScreen {
  const { room, seatAtRisk } = session.membership;
  const race = session.races.shown;
  const { titles } = t.race;
  const { ban } = session.connection;
  // The operator's page has a connection of its own, so no ban keeps the operator out.
  if (currentPath.value[0] === "operator") return [t.pages.operator, <Operator />];
  if (ban && currentPath.value[0] !== OFFLINE)
    return [t.report[ban.reason].title, <Banned {...ban} />];
  if (session.connection.status === "replaced") return [t.pages.replacedTitle, <Replaced />];
  if (seatAtRisk) return [t.pages.seatHeldTitle, <SeatAtRisk code={seatAtRisk} />];
  // TV follows rooms by itself, and stays TV while it is in one.
  if (currentPath.value[0] === "tv") return [t.pages.tv, <Tv />];
  if (!room) return pageFor(session, modes);
  const { Lobby = WaitingRoom, showsPage, Result: ownResult } = modes.of(room);
  if (race?.play && (celebrating || (!race.over && race.seat?.status === "racing"))) {
    return [titles.racing, <Racing race={race} play={race.play} />];
  }
  if (showsPage?.(session)) return pageFor(session, modes);
  if (!race && room.phase === "racing") return [t.pages.joiningTitle, <Joining />];
  if (!race) return [titles.lobby, <Lobby room={room} />];
  if (race.room.phase === "countdown") return [titles.countdown, <Countdown race={race} />];
  if (race.over && ownResult) return [t.result.title, <Result race={race} />];
  return [titles.watching, <Watching race={race} />];
}

const PAGES: Mode["pages"] = {
  review: ([race = "", ...from]) => {
    const practice = readPlace(from.join("/"));
    const title = practice ? t.review.practice.title : t.review.title;
    return [title, <Review race={race} practice={practice} />];
  },
  me: () => [t.profile.own, <Profile />],
  player: ([player]) => [t.profile.title, <Profile key={player} player={player} />],
  leaderboard: () => [t.pages.leaderboard, <Leaderboard />],
  [OFFLINE]: () => [t.offline.title, <OfflinePractice />],
};

/** The screen for a page that is in no room, or shows something in its room's place. */
function pageFor(session: Session, modes: Modes): TitledScreen {
  const { entry, refusal } = session.membership;
  const [page = "", ...path] = currentPath.value;
  const entering = entry && modes.all.map((mode) => mode.entryScreen?.(entry)).find(Boolean);
  const owners = [PAGES, ...modes.all.map((mode) => mode.pages)];
  const screen =
    entering ?? owners.find((it) => it && Object.hasOwn(it, page))?.[page]?.(path, session);
  if (screen) return screen;
  const invited = session.address.bar.invitation() !== null;
  if (refusal && (invited || refusal.code === "room_full")) {
    return [t.pages.refusedTitle, <Refused refusal={refusal} {...refusal.invitation} />];
  }
  return invited ? [t.pages.joiningTitle, <Joining />] : ["", <Home />];
}
