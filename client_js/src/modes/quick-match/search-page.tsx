import { PractiseOffline } from "../../pages/offline.tsx";
import { clockTime, t } from "../../text/index.ts";
import { say } from "../../text/modes/quick-match.ts";
import { Button, Logo, Page, Slot, useSecondsTo, useSession, useTicking } from "../../ui/index.ts";
import type { Search } from "./search.ts";

/** Anyone who is already in the queue has been paired by then. */
const OFFER_AFTER_SECONDS = 2;

export function SearchPage({ search }: { search: Search }) {
  const { environment, leave } = useSession();
  const { offline, endsAt, liveOnly } = search;
  const waited = useTicking(() => Math.floor((environment.now() - search.began) / 1000));
  const toWait = useSecondsTo(search.barredUntil ?? 0, environment);
  const toEnd = useSecondsTo(endsAt ?? 0, environment);
  const barred = search.barredUntil !== null;
  const offered = barred || liveOnly || waited >= OFFER_AFTER_SECONDS;
  const title = barred ? say.shortWait : say.searching;
  let news = liveOnly ? say.aboutLiveOnly : say.about;
  if (search.opponentLeft) news = say.leftBeforeStart;
  if (barred) news = search.leftCountdowns ? say.leftCountdowns : say.whyWait;
  if (offline) news = say.whyOffline;
  return (
    <Page name={barred || offline ? "door seeking" : "door seeking busy"}>
      <Logo />
      <h1>{offline ? say.offline : title}</h1>
      <b class="seeking-time" role="timer" data-offered={!offline}>
        {clockTime(barred ? toWait : waited)}
      </b>
      <p role="status">{news}</p>
      <span class="aside" data-offered={endsAt !== null}>
        {say.recordedIn({ seconds: toEnd })}
      </span>
      {offline ? (
        <PractiseOffline />
      ) : (
        <Slot at="whileSeeking" props={{ offered, due: endsAt !== null && toEnd === 0 }} />
      )}
      <div class="row">
        <Button look="wide" label={t.cancel} onClick={leave} />
        <Button
          look="wide"
          label={say.liveOnly}
          aria-pressed={liveOnly}
          onClick={() => search.setLiveOnly(!liveOnly)}
        />
      </div>
    </Page>
  );
}
