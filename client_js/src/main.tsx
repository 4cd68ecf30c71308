import "./ui/theme.css";
import "./ui/components.css";
import { render } from "preact";
import { App } from "./app/app.tsx";
import { Overlay } from "./pages/overlay.tsx";
import { OVERLAY } from "./platform/address.ts";
import { Visit } from "./session/session.ts";

const visit = new Visit();
visit.begin();
const Screen = OVERLAY ? Overlay : App;
render(<Screen visit={visit} />, document.getElementById("app") ?? document.body);
