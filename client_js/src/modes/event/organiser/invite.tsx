import { useState } from "preact/hooks";
import type { EventView } from "../../../protocol/index.ts";
import { say } from "../../../text/modes/event-organiser.ts";
import { say as plain } from "../../../text/modes/plain.ts";
import {
  BareButton,
  Button,
  CopyButton,
  Icon,
  QrCode,
  ShareButton,
  Sheet,
} from "../../../ui/index.ts";
import { ONLY_THIS_DEVICE } from "../../plain/invite.tsx";
import { eventLink } from "../api.ts";
import { useEvent } from "../following.ts";
import { hasRoundToJoin } from "../standings/stage.ts";
import "../../plain/lobby.css";

/** In a tab of its own, which can be dragged to the other screen. */
export function ProjectorLink({ code }: { code: string }) {
  return (
    <a class="button" href={eventLink(code, "projector")} target="_blank" rel="noopener">
      <Icon name="screen" /> {say.projector}
    </a>
  );
}

export function Invite({ event }: { event: EventView }) {
  const followed = useEvent();
  const [enlarged, setEnlarged] = useState(false);
  const { code, closed, settings } = event;
  const link = eventLink(code);
  const qrCode = <QrCode link={link} />;
  const joinable = hasRoundToJoin(event);
  return (
    <section class="panel stack">
      <div class="panel-top">
        <h2>{say.invite}</h2>
        {joinable && (
          <Button
            look="quiet"
            label={closed ? say.openEntry : say.closeEntry}
            onClick={() => followed.organise({ type: "close_entry", closed: !closed })}
          />
        )}
      </div>
      <div class="invite-card">
        <div class="invite-card-text">
          <p class="invite-card-code">
            <span class="visually-hidden">{say.code} </span>
            <span data-testid="code" translate={false}>
              {code}
            </span>
          </p>
          <p class="invite-card-link" data-testid="link" translate={false}>
            {link}
          </p>
        </div>
        <BareButton label={qrCode} aria-label={plain.enlarge} onClick={() => setEnlarged(true)} />
      </div>
      <div class="row console-buttons">
        <ProjectorLink code={code} />
        <CopyButton text={link} />
        <ShareButton title={settings.name} url={link} />
      </div>
      {(closed || !joinable) && <p>{joinable ? say.closed : say.watchOnly}</p>}
      {ONLY_THIS_DEVICE && <p class="aside">{plain.localLink}</p>}
      {enlarged && (
        <Sheet title={plain.scan} onClose={() => setEnlarged(false)}>
          {qrCode}
        </Sheet>
      )}
    </section>
  );
}
