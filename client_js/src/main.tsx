// These come first, so that every other style sheet overrides them.
import "./ui/theme.css";
import "./ui/components.css";
import "./ui/forced-colours.css";
import { signal } from "@preact/signals";
import { render } from "preact";
import { App } from "./app/app.tsx";
import { needsScreenOn } from "./app/screen-on.ts";
import { modes } from "./modes/index.ts";
import { preparedBy } from "./net/prepared-transport.ts";
import { webSocketTransport } from "./net/transport.ts";
import { Embed } from "./pages/embed.tsx";
import { Overlay } from "./pages/overlay.tsx";
import { addressBar, EMBEDDED, HOME } from "./platform/address.ts";
import { askServerAt, StorageWithCookie } from "./platform/identity-cookie.ts";
import { keepForOffline } from "./platform/installed.ts";
import { loadLanguage } from "./platform/language.ts";
import { steadyClock } from "./platform/steady-clock.ts";
import { browserStorage, pageStorage } from "./platform/storage.ts";
import { keepScreenOn } from "./platform/wake-lock.ts";
import { Session } from "./session/index.ts";
import { AppContext, followTranslation, guardSecondTaps } from "./ui/index.ts";

await loadLanguage();

const hidden = signal(document.hidden);
document.addEventListener("visibilitychange", () => {
  hidden.value = document.hidden;
});
const kept = new StorageWithCookie(browserStorage, askServerAt(HOME));
const storage = EMBEDDED ? pageStorage : kept;
const sockets = webSocketTransport(`${HOME.replace(/^http/, "ws")}ws`, `${HOME}healthz`);
const transport = EMBEDDED ? sockets : preparedBy(() => kept.restore(), sockets);
const now = steadyClock(
  hidden,
  () => performance.now(),
  () => Date.now(),
);
const release = document.querySelector<HTMLMetaElement>("meta[name=release]")?.content ?? "";
const session = new Session({ transport, storage, now, addressBar, hidden, release }, modes);
for (const name of ["online", "offline"]) addEventListener(name, () => session.connection.wake());
session.start();
if (!EMBEDDED) keepScreenOn(() => needsScreenOn(session));

const root = document.getElementById("app") ?? document.body;
followTranslation(root);
guardSecondTaps();
const Screen = EMBEDDED ? Embed : addressBar.overlay ? Overlay : App;
render(
  <AppContext value={{ session, modes }}>
    <Screen />
  </AppContext>,
  root,
);
if (!EMBEDDED) keepForOffline(release);
