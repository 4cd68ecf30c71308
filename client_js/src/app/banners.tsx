import { useEffect, useState } from "preact/hooks";
import type { Visit } from "../session/session.ts";
import { useDelayed } from "../ui/hooks.ts";
import { ReviewLink } from "../ui/review-link.tsx";

const NOTICE_MS = 5_000;
const LINKED_NOTICE_MS = 15_000;

/** Quiet news over the top edge of any screen. It moves nothing, and only a link takes a click. */
export function Banners({ visit }: { visit: Visit }) {
  const { notice, storeAway, connection } = visit;
  const [expired, setExpired] = useState<typeof notice>(null);
  useEffect(() => {
    const timer = setTimeout(
      () => setExpired(notice),
      notice?.review ? LINKED_NOTICE_MS : NOTICE_MS,
    );
    return () => clearTimeout(timer);
  }, [notice]);
  const down = useDelayed(["offline", "connecting"].includes(connection.status), 1_000);
  return (
    <div class="banners" role="status">
      {(down || storeAway) && (
        <p class="banner waiting">{down ? "Reconnecting…" : "Waiting for the server…"}</p>
      )}
      {notice && notice !== expired && (
        <p class="banner">
          {notice.text}{" "}
          {notice.review && <ReviewLink race={notice.review}>See how it went</ReviewLink>}
        </p>
      )}
    </div>
  );
}
