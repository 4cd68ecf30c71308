import type { Visit } from "../../session/session.ts";
import { clockTime } from "../../text/format.ts";
import { useSecondsTo } from "../../ui/hooks.ts";
import { Icon, Logo } from "../../ui/icon.tsx";
import { Page } from "../../ui/page.tsx";
import "../../ui/message-page.css";

const BOT_AFTER_SECONDS = 10;
/** Seconds gone are counted as seconds to a deadline that nobody will wait for. */
const HORIZON_SECONDS = 1_000_000;

/** The search for a quick match. */
export function Seeking({ visit }: { visit: Visit }) {
  const { began, barredUntil, jilted, clock } = visit.search;
  const waited = HORIZON_SECONDS - useSecondsTo(began + HORIZON_SECONDS * 1000, clock);
  const toWait = useSecondsTo(barredUntil ?? 0, clock);
  const barred = barredUntil !== null;
  const offered = barred || waited >= BOT_AFTER_SECONDS;
  let news = jilted ? "Your opponent left before the start." : "A rated race on a medium deal.";
  if (offered) news = "Nobody yet. We'll keep looking, or you can race a bot now, unrated.";
  if (barred) news = "You made no move in your last match. The search starts when this runs out.";
  return (
    <Page visit={visit} name={barred ? "door seeking" : "door seeking busy"}>
      <Logo />
      <h1>{barred ? "A short wait" : "Finding an opponent…"}</h1>
      <b class="seeking-time" role="timer">
        {clockTime(barred ? toWait : waited)}
      </b>
      <p role="status">{news}</p>
      <button type="button" class="button" onClick={() => visit.leave()}>
        Cancel
      </button>
      <button
        type="button"
        class="button primary large"
        data-offered={offered}
        onClick={() => visit.raceBot()}
      >
        <Icon name="bot" /> Race a bot
      </button>
    </Page>
  );
}
