import { useState } from "preact/hooks";
import { HOME, linkTo } from "../../platform/address.ts";
import { t } from "../../text/index.ts";
import { say } from "../../text/modes/plain.ts";
import {
  BareButton,
  Button,
  CopyButton,
  QrCode,
  type RoomProps,
  ShareButton,
  Sheet,
  useSession,
} from "../../ui/index.ts";
import { HideCode } from "./hide-code.tsx";
import { Links } from "./on-demand.tsx";
import { PlayFirst } from "./play-first.tsx";

export const ONLY_THIS_DEVICE = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(
  location.hostname,
);

export function Invite({ room }: RoomProps) {
  const { concealed } = useSession().address;
  const [enlarged, setEnlarged] = useState(false);
  const [streaming, setStreaming] = useState(false);
  const toWatch = room.watch_only || (room.settings.seats === 1 && !room.queue);
  const link = linkTo({ code: room.code, role: toWatch ? "spectator" : "racer" });
  const qrCode = <QrCode link={link} />;
  return (
    <section class="panel stack invite">
      <div class="panel-top">
        <h2>{toWatch ? say.inviteWatcher : say.invite}</h2>
        <HideCode room={room} />
      </div>
      <div class="invite-card">
        <div class="invite-card-text">
          <p class="invite-card-code">
            <span class="visually-hidden">{say.code} </span>
            <span data-testid="code" translate={false}>
              {concealed ? "••••••" : room.code}
            </span>
          </p>
          <p class="invite-card-link" data-testid="link" translate={concealed}>
            {concealed ? say.concealed : HOME}
            {!concealed && <span>{link.slice(HOME.length)}</span>}
          </p>
        </div>
        {!concealed && (
          <BareButton label={qrCode} aria-label={say.enlarge} onClick={() => setEnlarged(true)} />
        )}
      </div>
      <div class="row">
        <CopyButton key={link} text={link} look="wide" />
        <ShareButton title={t.product} url={link} />
        <Button
          icon="screen"
          label={<span class="invite-stream">{say.stream}</span>}
          aria-label={say.streamLinks}
          onClick={() => setStreaming(true)}
        />
      </div>
      <PlayFirst room={room} />
      {streaming && (
        <Sheet title={say.streamTitle} onClose={() => setStreaming(false)}>
          <Links room={room} />
        </Sheet>
      )}
      {ONLY_THIS_DEVICE && <p class="aside">{say.localLink}</p>}
      {enlarged && !concealed && (
        <Sheet title={say.scan} onClose={() => setEnlarged(false)}>
          <QrCode link={link} />
        </Sheet>
      )}
    </section>
  );
}
