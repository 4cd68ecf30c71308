import { clockTime, t } from "../../text/index.ts";
import { say } from "../../text/modes/quick-match.ts";
import { Button, Logo, Page, useSecondsTo, useSession, useTicking } from "../../ui/index.ts";
import { botRace } from "../plain/mode.tsx";
import type { Search } from "./search.ts";

const BOT_AFTER_SECONDS = 10;

export function SearchPage({ search }: { search: Search }) {
  const { membership, environment, leave } = useSession();
  const waited = useTicking(() => Math.floor((environment.now() - search.began) / 1000));
  const toWait = useSecondsTo(search.barredUntil ?? 0, environment);
  const barred = search.barredUntil !== null;
  const { offline } = search;
  const offered = !offline && (barred || waited >= BOT_AFTER_SECONDS);
  const title = barred ? say.shortWait : say.searching;
  let news = search.opponentLeft ? say.leftBeforeStart : say.about;
  if (offered) news = barred ? search.whyBarred : say.nobodyYet;
  if (offline) news = say.whyOffline;
  const raceBot = () => membership.open(botRace());
  return (
    <Page name={barred || offline ? "door seeking" : "door seeking busy"}>
      <Logo />
      <h1>{offline ? say.offline : title}</h1>
      <b class="seeking-time" role="timer" data-offered={!offline}>
        {clockTime(barred ? toWait : waited)}
      </b>
      <p role="status">{news}</p>
      <Button label={t.cancel} onClick={leave} />
      <Button
        look="primary large"
        icon="bot"
        label={say.bot}
        data-offered={offered}
        onClick={raceBot}
      />
    </Page>
  );
}
