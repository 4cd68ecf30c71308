import { useEffect, useState } from "preact/hooks";
import { OFFLINE, useOffline } from "../pages/offline.tsx";
import { currentPath } from "../platform/address.ts";
import { t } from "../text/index.ts";
import { ReviewLink, Slot, useDelayed, useSession, useTimeout, withNames } from "../ui/index.ts";
import { UpdateBanner } from "./update-banner.tsx";

const NOTICE_MS = 5_000;
const LONG_NOTICE_MS = 15_000;

/** Quiet news over the top edge of any screen. It moves nothing, and only a link takes a click. */
export function Banners() {
  const { notices, connection, departures, requests, membership } = useSession();
  const notice = notices.latest;
  const [expired, setExpired] = useState<typeof notice>(null);
  useTimeout(() => setExpired(notice), notice?.review ? LONG_NOTICE_MS : NOTICE_MS, [notice]);
  const cutOff = ["offline", "connecting"].includes(connection.status) && !connection.ban;
  const down = useDelayed(cutOff, 1_000);
  // The home page says so itself, and an installed app may stay there for hours.
  const said = useOffline() && !currentPath.value[0] && !membership.busy;
  const delay = down ? !said && t.session.reconnecting : notices.storeAway && t.session.storeAway;
  const owed = departures.leaving
    ? t.waiting.toLeave
    : requests.awaited.includes("rename") && t.waiting.toRename;
  const overdue = useDelayed(Boolean(owed), 1_000);
  // An offline game waits for nothing, and news of the server would only interrupt it.
  if (currentPath.value[0] === OFFLINE) return <OwnRaceBanner />;
  return (
    <div class="banners" role="status">
      {delay && <p class="banner waiting">{delay}</p>}
      {owed && (down || delay || overdue) && <p class="banner waiting">{owed}</p>}
      <StorageWarning />
      {notice && notice !== expired && (
        <p class="banner">
          {withNames(notice.text)}{" "}
          {notice.review && <ReviewLink race={notice.review} label={t.session.seeReview} />}
        </p>
      )}
      <Slot at="banner" props={{}} />
      <UpdateBanner />
    </div>
  );
}

/** Someone who practised while cut off from a race must hear that they can go back to it. */
function OwnRaceBanner() {
  const { connection, heldSeats, membership } = useSession();
  const code = connection.status === "online" && heldSeats.unfinishedRoom(connection.clock.now());
  return (
    <div class="banners" role="status">
      {code && (
        <p class="banner update">
          <span>{t.offline.serverBack}</span>
          <button type="button" onClick={() => membership.join({ code, role: "racer" })}>
            {t.pages.backToRace}
          </button>
        </p>
      )}
    </div>
  );
}

/** With no storage, a reload may make a new player. This says so, and asks before one mid-race. */
function StorageWarning() {
  const { environment, membership } = useSession();
  const { seat, room } = membership;
  const atRisk = !environment.storage.survivesReload && seat !== undefined;
  const racing = atRisk && room?.phase === "racing" && seat.status === "racing";
  const glimpsed = useDelayed(atRisk, NOTICE_MS);
  const read = useDelayed(atRisk, LONG_NOTICE_MS) || (racing && glimpsed);
  useEffect(() => {
    if (!racing) return;
    const ask = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, [racing]);
  return atRisk && !read && <p class="banner">{t.waiting.noStorage}</p>;
}
