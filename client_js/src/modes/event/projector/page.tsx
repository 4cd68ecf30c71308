import { useEffect, useState } from "preact/hooks";
import type { EventView } from "../../../protocol/index.ts";
import { say } from "../../../text/modes/event-projector.ts";
import { say as standings } from "../../../text/modes/event-standings.ts";
import { Button, Link, Logo } from "../../../ui/index.ts";
import { eventPath } from "../address.ts";
import { useEvent } from "../following.ts";
import { Ending } from "./ending.tsx";
import { Fitted } from "./fitted.tsx";
import { Round } from "./round.tsx";
import { Break, Entry } from "./waiting.tsx";
import "./projector.css";
import "./ladder.css";

/** The event on a wall. It shows only what any spectator is told, whoever has opened it. */
export function Projector() {
  const { event, progress } = useEvent();
  if (!event) return null;
  const { code, phase, round, settings } = event;
  return (
    <main class="projector" tabIndex={-1}>
      <header>
        <Logo />
        <Fitted look="projector-title" content={settings.name}>
          <h1>
            <bdi translate={false}>{settings.name}</bdi>
          </h1>
        </Fitted>
        <p>
          {stageOf(event)}
          {progress && progress.delay > 0 && (
            <small>{standings.late({ seconds: Math.round(progress.delay / 1000) })}</small>
          )}
        </p>
        {phase === "round" && settings.boards !== "hidden" && (
          <Link to={eventPath(code, "watch")} look="button quiet" label={say.watch} />
        )}
        <FullScreen />
      </header>
      {phase === "entry" && <Entry event={event} />}
      {phase === "round" && <Round key={round} event={event} progress={progress} />}
      {phase === "break" && <Break key={round} event={event} />}
      {phase === "over" && <Ending event={event} />}
    </main>
  );
}

function stageOf({ phase, round, settings }: EventView): string {
  if (phase === "entry") return say.plan[settings.format]({ rounds: settings.rounds });
  if (phase === "over") return say.final;
  return (phase === "round" ? say.round : say.afterRound)({ round, rounds: settings.rounds });
}

/** It goes once it has done its work. Escape is the way back. */
function FullScreen() {
  const [full, setFull] = useState(Boolean(document.fullscreenElement));
  useEffect(() => {
    const note = () => setFull(Boolean(document.fullscreenElement));
    document.addEventListener("fullscreenchange", note);
    return () => document.removeEventListener("fullscreenchange", note);
  }, []);
  if (full || !document.fullscreenEnabled) return null;
  const enter = () => document.documentElement.requestFullscreen().catch(() => {});
  return <Button look="quiet" icon="grow" label={say.fullScreen} onClick={enter} />;
}
