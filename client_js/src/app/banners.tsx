import { useEffect, useState } from "preact/hooks";
import { t } from "../text/index.ts";
import { ReviewLink, Slot, useDelayed, useSession, useTimeout, withNames } from "../ui/index.ts";
import { UpdateBanner } from "./update-banner.tsx";

const NOTICE_MS = 5_000;
const LONG_NOTICE_MS = 15_000;

/** Quiet news over the top edge of any screen. It moves nothing, and only a link takes a click. */
export function Banners() {
  const { notices, connection, departures, requests } = useSession();
  const notice = notices.latest;
  const [expired, setExpired] = useState<typeof notice>(null);
  useTimeout(() => setExpired(notice), notice?.review ? LONG_NOTICE_MS : NOTICE_MS, [notice]);
  const down = useDelayed(["offline", "connecting"].includes(connection.status), 1_000);
  const delay = down ? t.session.reconnecting : notices.storeAway && t.session.storeAway;
  const owed = departures.leaving
    ? t.waiting.toLeave
    : requests.awaited.includes("rename") && t.waiting.toRename;
  const overdue = useDelayed(Boolean(owed), 1_000);
  return (
    <div class="banners" role="status">
      {delay && <p class="banner waiting">{delay}</p>}
      {owed && (delay || overdue) && <p class="banner waiting">{owed}</p>}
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
