import { useLayoutEffect } from "preact/hooks";
import { linkTo } from "../platform/address.ts";
import { CardsDue } from "../race/index.ts";
import { t } from "../text/index.ts";
import { Logo, useModes, useSession } from "../ui/index.ts";
import { Scoreboard } from "./overlay.tsx";
import "./embed.css";

/** What spectators see, for another site's frame. Its one control opens the whole page. */
export function Embed() {
  const session = useSession();
  const invitation = session.address.bar.invitation();
  const race = session.races.shown;
  const own = useModes().all.map((mode) => mode.overlay?.(session));
  useLayoutEffect(() => document.documentElement.classList.add("see-through", "embedded"), []);
  return (
    <main class="overlay embed">
      <header class="embed-top">
        <Logo />
        <h1>{t.product}</h1>
        {invitation && !session.membership.refusal && (
          <a href={linkTo(invitation)} target="_blank" rel="noopener">
            {t.pages.watchInTab}
          </a>
        )}
      </header>
      {own.find(Boolean) ?? <Scoreboard />}
      {race && race.room.delay > 0 && <CardsDue race={race} />}
    </main>
  );
}
