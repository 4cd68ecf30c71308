// These come first, so that every other style sheet overrides them.
import "./ui/theme.css";
import "./ui/components.css";
import { signal } from "@preact/signals";
import { render } from "preact";
import { App } from "./app/app.tsx";
import { needsScreenOn } from "./app/screen-on.ts";
import { modes } from "./modes/index.ts";
import { preparedBy } from "./net/prepared-transport.ts";
import { webSocketTransport } from "./net/transport.ts";
import { Overlay } from "./pages/overlay.tsx";
import { addressBar, HOME } from "./platform/address.ts";
import { askServerAt, StorageWithCookie } from "./platform/identity-cookie.ts";
import { browserStorage } from "./platform/storage.ts";
import { keepScreenOn } from "./platform/wake-lock.ts";
import { Session } from "./session/index.ts";
import { AppContext } from "./ui/index.ts";

const hidden = signal(document.hidden);
document.addEventListener("visibilitychange", () => {
  hidden.value = document.hidden;
});
const storage = new StorageWithCookie(browserStorage, askServerAt(HOME));
const sockets = webSocketTransport(`${HOME.replace(/^http/, "ws")}ws`);
const transport = preparedBy(() => storage.restore(), sockets);
const now = () => performance.now();
const session = new Session({ transport, storage, now, addressBar, hidden }, modes);
addEventListener("online", () => session.connection.wake());
session.start();
keepScreenOn(() => needsScreenOn(session));

render(
  <AppContext value={{ session, modes }}>{addressBar.overlay ? <Overlay /> : <App />}</AppContext>,
  document.getElementById("app") ?? document.body,
);
