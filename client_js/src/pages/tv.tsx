import type { ComponentChildren } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { PART_RETRY_MS, partOf } from "../platform/parts.ts";
import {
  Boards,
  CardsDue,
  RaceClock,
  RaceFrame,
  ScoreStrip,
  Summary,
  Ticker,
} from "../race/index.ts";
import type { RaceRecord, ReviewPart } from "../review/index.ts";
import type { Race } from "../session/index.ts";
import { section, t } from "../text/index.ts";
import {
  Icon,
  Link,
  namesInRoom,
  ReportButton,
  useDelayed,
  useReportable,
  useSession,
  useTerms,
  useTimeout,
} from "../ui/index.ts";
import { CommunityPage, EmptyState, Loading } from "./community.tsx";
import { TvFeed } from "./tv-feed.ts";
import "./tv.css";

const say = section("pages");
const review = partOf<typeof ReviewPart>("review");

export function Tv() {
  const { environment } = useSession();
  const feed = useMemo(() => new TvFeed(environment), []);
  useEffect(() => {
    feed.look();
    return () => feed.close();
  }, [feed]);
  const { race, replay, idle } = feed;
  if (race) return <Live key={race.id} feed={feed} race={race} />;
  if (replay) {
    return (
      <TvFrame top={<p class="tv-between">{say.nextCutsIn}</p>}>
        <Replay key={feed.showings} record={replay} onEnd={() => feed.endReplay()} />
      </TvFrame>
    );
  }
  const fault = idle === "unreachable" ? idle : null;
  return (
    <CommunityPage tab="tv">
      <h1 class="visually-hidden">{say.tvHeading}</h1>
      <div class="panel tv-dark">
        {idle === "empty" ? (
          <EmptyState {...say.nothingOn} findRace />
        ) : (
          <Loading words={say.loadTv} fault={fault} retry={() => feed.look()} />
        )}
      </div>
    </CommunityPage>
  );
}

/** Its tables are the review's, and are fetched with that part. */
function Replay(props: { record: RaceRecord; onEnd: () => void }) {
  const { part, failures, load } = review;
  useEffect(() => void load(), []);
  useTimeout(load, !part.value && failures.value > 0 && PART_RETRY_MS, [failures.value]);
  const fault = failures.value ? "unreachable" : null;
  if (!part.value) return <Loading words={say.loadTv} fault={fault} retry={load} />;
  return <part.value.AutoReplay {...props} />;
}

function TvFrame({ top, children }: { top: ComponentChildren; children: ComponentChildren }) {
  const leave = (
    <Link to="" look="button quiet square">
      <Icon name="back" />
      <span class="visually-hidden">{say.leaveTv}</span>
    </Link>
  );
  return (
    <RaceFrame look="tv" title={say.tvHeading} top={[leave, top]}>
      {children}
    </RaceFrame>
  );
}

function Live({ feed, race }: { feed: TvFeed; race: Race }) {
  const { room } = race;
  const { clock, status } = feed.connection;
  const down = useDelayed(status !== "online" && !race.over, 3_000);
  const terms = useTerms(room);
  useReportable(namesInRoom(room));
  const caption =
    room.delay > 0 ? say.shownLate({ seconds: Math.round(room.delay / 1000), terms }) : terms;
  const top = (
    <>
      <ScoreStrip race={race} reactions={feed.reactions} />
      {!race.over && <RaceClock room={room} clock={clock} />}
    </>
  );
  return (
    <TvFrame top={top}>
      <div class="spectate">
        <Summary race={race} />
        <Boards race={race} seats={room.seats} />
        <Ticker race={race} />
        <CardsDue race={race} />
        <div class="tv-bar">
          <b data-live={!race.over}>{race.over ? t.race.final : say.live}</b>
          <p>{down ? t.session.reconnecting : caption}</p>
          {room.spectators > 1 && <p>{t.race.watchers({ count: room.spectators })}</p>}
          <ReportButton brief />
        </div>
      </div>
    </TvFrame>
  );
}
