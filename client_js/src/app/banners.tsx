import { useState } from "preact/hooks";
import { t } from "../text/index.ts";
import { ReviewLink, useDelayed, useSession, useTimeout } from "../ui/index.ts";

const NOTICE_MS = 5_000;
const LINKED_NOTICE_MS = 15_000;

/** Quiet news over the top edge of any screen. It moves nothing, and only a link takes a click. */
export function Banners() {
  const { notices, connection } = useSession();
  const notice = notices.latest;
  const [expired, setExpired] = useState<typeof notice>(null);
  useTimeout(() => setExpired(notice), notice?.review ? LINKED_NOTICE_MS : NOTICE_MS, [notice]);
  const down = useDelayed(["offline", "connecting"].includes(connection.status), 1_000);
  return (
    <div class="banners" role="status">
      {(down || notices.storeAway) && (
        <p class="banner waiting">{down ? t.session.reconnecting : t.session.storeAway}</p>
      )}
      {notice && notice !== expired && (
        <p class="banner">
          {notice.text}{" "}
          {notice.review && <ReviewLink race={notice.review} label={t.session.seeReview} />}
        </p>
      )}
    </div>
  );
}
