// Practice with no server: the page at /offline, and the way to it.
import { useMemo, useState } from "preact/hooks";
import { goTo, keepInEntry, keptInEntry } from "../platform/address.ts";
import { openedFromCache } from "../platform/installed.ts";
import type { Saved } from "../platform/storage.ts";
import {
  nextDeal,
  PracticeFrame,
  type PracticeGame,
  SavedGame,
  StoredGame,
  usePractice,
} from "../practice/index.ts";
import type { VariantName } from "../protocol/index.ts";
import type { Session } from "../session/index.ts";
import { t } from "../text/index.ts";
import { Button, Sheet, useDelayed, useSession } from "../ui/index.ts";
import "./offline.css";

export const OFFLINE = "offline";
/** A server that restarts is back sooner, and must not move the buttons under a thumb. */
const BRIEF_OUTAGE_MS = 3_000;
const TAB = { read: keptInEntry, write: keepInEntry };

/** Whether the last try to reach the server failed. A page from the cache has had one fail. */
export function isUnreachable({ connection: { status, release } }: Session): boolean {
  return status === "offline" || (status === "connecting" && !release && openedFromCache());
}

/** Whether a page should put away what needs the server, and show `OfflineOffer` instead. */
export function useOffline(): boolean {
  const session = useSession();
  const unreachable = isUnreachable(session);
  const lasted = useDelayed(unreachable, BRIEF_OUTAGE_MS);
  return lasted || (unreachable && !session.connection.release);
}

export function PractiseOffline() {
  return <Button look="primary large" label={t.offline.practise} onClick={() => goTo(OFFLINE)} />;
}

export function OfflineOffer() {
  return (
    <div class="offline-offer stack">
      <PractiseOffline />
      <p class="aside" role="status">
        {t.offline.unreachable}
      </p>
    </div>
  );
}

function isWon({ variant, seed, moves }: PracticeGame): boolean {
  const game = new StoredGame(variant, seed);
  return moves.every((move) => !game.play(move)) && game.score === 52;
}

/** A won game stays through a reload, but a new visit gets a new deal. */
function openingGame(saved: SavedGame, storage: Saved): PracticeGame {
  const last = saved.read();
  const resumed = last && (TAB.read() || !isWon(last));
  const game = resumed ? last : nextDeal(storage, last?.variant ?? "rainbow");
  if (resumed) TAB.write(game);
  else saved.write(game);
  return game;
}

export function OfflinePractice() {
  const say = t.offline;
  const { environment, leave } = useSession();
  const { storage } = environment;
  const saved = useMemo(() => new SavedGame(storage, TAB), []);
  const [game, setGame] = useState(() => openingGame(saved, storage));
  const [choosing, setChoosing] = useState(false);
  const play = usePractice(game, (moves) => saved.write({ ...game, moves }));
  const choose = () => setChoosing(true);
  const deal = (variant: VariantName) => {
    const next = nextDeal(storage, variant);
    saved.write(next);
    setGame(next);
    setChoosing(false);
  };
  const won = play.score === 52;
  const name = t.games[game.variant];
  const header = (
    <>
      <h1>{say.title}</h1>
      <p class="aside offline-score" role={won ? "alert" : undefined} key={won}>
        {won ? say.won({ game: name }) : say.score({ game: name, score: play.score })}
      </p>
    </>
  );
  const games = (
    <fieldset class="offline-games row" aria-label={say.newDeal}>
      {(Object.keys(t.games) as VariantName[]).map((it) => (
        <Button
          key={it}
          look={it === game.variant ? "primary wide" : "wide"}
          label={t.games[it]}
          onClick={() => deal(it)}
        />
      ))}
    </fieldset>
  );
  return (
    <PracticeFrame
      {...{ play, header }}
      back={[t.goHome, leave]}
      again={[say.newDeal, choose]}
      onStop={choose}
    >
      {won && (
        <div class="offline-next stack">
          <h2>{say.newDeal}</h2>
          {!choosing && games}
          <ServerBack />
        </div>
      )}
      {choosing && (
        <Sheet title={say.newDeal} onClose={() => setChoosing(false)}>
          <div class="stack">
            {games}
            <p class="aside">{say.about}</p>
            <ServerBack />
          </div>
        </Sheet>
      )}
    </PracticeFrame>
  );
}

/** It is said only between games, so that the network's coming and going interrupts none. */
function ServerBack() {
  const { connection, leave } = useSession();
  if (connection.status !== "online") return null;
  return (
    <>
      <p>{t.offline.serverBack}</p>
      <Button label={t.goHome} onClick={leave} />
    </>
  );
}
