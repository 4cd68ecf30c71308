// These come first, so that every other style sheet overrides them.
import "./ui/theme.css";
import "./ui/components.css";
import { signal } from "@preact/signals";
import { render } from "preact";
import { App } from "./app/app.tsx";
import { modes } from "./modes/index.ts";
import { webSocketTransport } from "./net/transport.ts";
import { Overlay } from "./pages/overlay.tsx";
import { addressBar, HOME } from "./platform/address.ts";
import { browserStorage } from "./platform/storage.ts";
import { Session } from "./session/index.ts";
import { AppContext } from "./ui/index.ts";

const hidden = signal(document.hidden);
document.addEventListener("visibilitychange", () => {
  hidden.value = document.hidden;
});
const transport = webSocketTransport(`${HOME.replace(/^http/, "ws")}ws`);
const now = () => performance.now();
const session = new Session({ transport, storage: browserStorage, now, addressBar, hidden }, modes);
addEventListener("online", () => session.connection.wake());
session.start();

render(
  <AppContext value={{ session, modes }}>{addressBar.overlay ? <Overlay /> : <App />}</AppContext>,
  document.getElementById("app") ?? document.body,
);
