import type { VariantName } from "../../protocol/index.ts";
import { newRoom, READY } from "../../session/index.ts";
import { t } from "../../text/index.ts";
import { say } from "../../text/modes/plain.ts";
import { Button, type RaceProps, useSession } from "../../ui/index.ts";
import "./other-games.css";

/** For someone who practises: a deal of each other game, with the same settings, in a new room. */
export function OtherGames({ race: { room, seat }, look = "" }: RaceProps & { look?: string }) {
  const { membership } = useSession();
  // Spectators would be left behind in this room. Its lobby can change the game for them too.
  if (!seat || room.settings.seats !== 1 || room.spectators > 0) return null;
  const games = (Object.keys(t.games) as VariantName[]).filter(
    (it) => it !== room.settings.variant,
  );
  const play = (variant: VariantName) => () => {
    membership.exit(true);
    const settings = { ...room.settings, variant };
    membership.open(newRoom("plain", { type: "create", settings }, READY));
  };
  return (
    <fieldset class={`other-games ${look}`} aria-label={say.otherGames}>
      <span aria-hidden="true">{say.orPlay}</span>
      {games.map((game) => (
        <Button key={game} label={t.games[game]} onClick={play(game)} />
      ))}
    </fieldset>
  );
}

/** Until the first move, the felt below the cards is empty, and there is no game to lose. */
export function OtherGamesOnFelt({ race }: RaceProps) {
  return !race.moved && !race.room.custom && <OtherGames race={race} look="on-felt" />;
}
