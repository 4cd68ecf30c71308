import { useState } from "preact/hooks";
import { currentPath } from "../../platform/address.ts";
import { signed, t } from "../../text/index.ts";
import { say } from "../../text/modes/recorded.ts";
import { ReviewLink, useSession } from "../../ui/index.ts";

/** Tells how this player's runs did, one at a time. It waits for the end of a race, and of TV. */
export function ResultBanner() {
  const { connection, races } = useSession();
  const [dismissed, setDismissed] = useState<string[]>([]);
  const unseen = connection.unseen.find(({ race }) => !dismissed.includes(race));
  const busy = (races.current && !races.current.over) || currentPath.value[0] === "tv";
  // Offline, the server could not be told that it has been read.
  if (!unseen || busy || connection.status !== "online") return null;
  const { race, result, rating_change: change } = unseen;
  const dismiss = () => {
    connection.send({ type: "dismiss", race });
    setDismissed([...dismissed, race]);
  };
  return (
    <p key={race} class="banner update run-result">
      <span>
        {say.results[result]} {change !== null && say.ratingChange({ change: signed(change) })}
      </span>
      <ReviewLink race={race} label={t.review.title} />
      <button type="button" onClick={dismiss}>
        {say.dismiss}
      </button>
    </p>
  );
}
