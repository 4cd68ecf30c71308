import { useState } from "preact/hooks";
import { HOME, linkTo } from "../../platform/address.ts";
import type { Room } from "../../protocol/index.ts";
import type { Visit } from "../../session/session.ts";
import { CopyButton } from "../../ui/copy.tsx";
import { Icon } from "../../ui/icon.tsx";
import { QrCode } from "../../ui/qr.tsx";
import { ShareButton } from "../../ui/share.tsx";
import { Sheet } from "../../ui/sheet.tsx";
import { StreamLinks } from "./stream-links.tsx";

const ONLY_THIS_DEVICE = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(location.hostname);

export function Invite({ visit, room }: { visit: Visit; room: Room }) {
  const [enlarged, setEnlarged] = useState(false);
  const [streaming, setStreaming] = useState(false);
  const { concealed } = visit;
  const alone = room.settings.seats === 1;
  const link = linkTo({ code: room.code, role: alone ? "spectator" : "racer" });
  return (
    <section class="panel stack invite">
      <div class="panel-top">
        <h2>{alone ? "Let someone watch" : "Invite a friend"}</h2>
        <button type="button" class="button quiet" onClick={() => visit.conceal(!concealed)}>
          <Icon name={concealed ? "eye" : "eyeShut"} />
          {concealed ? "Show code" : "Hide code"}
        </button>
      </div>
      <div class="invite-card">
        <div class="invite-card-text">
          <p class="invite-card-code">
            <span class="visually-hidden">Room code: </span>
            <span data-testid="code">{concealed ? "••••••" : room.code}</span>
          </p>
          <p class="invite-card-link" data-testid="link">
            {concealed ? (
              "Hidden for streaming. Copying still works."
            ) : (
              <>
                {HOME}
                <span>{link.slice(HOME.length)}</span>
              </>
            )}
          </p>
        </div>
        {!concealed && (
          <button type="button" aria-label="Enlarge the QR code" onClick={() => setEnlarged(true)}>
            <QrCode link={link} />
          </button>
        )}
      </div>
      <div class="row">
        <CopyButton text={link} label="Copy link" look="wide" />
        <ShareButton link={link} />
        <button
          type="button"
          class="button"
          aria-label="Links to watch and stream"
          onClick={() => setStreaming(true)}
        >
          <Icon name="screen" />
          <span class="invite-stream">Stream</span>
        </button>
      </div>
      {streaming && (
        <Sheet title="Watch and stream" onClose={() => setStreaming(false)}>
          <StreamLinks visit={visit} room={room} />
        </Sheet>
      )}
      {ONLY_THIS_DEVICE && (
        <p class="aside">
          This link opens only on this computer. To invite other devices, open the server by its
          network address.
        </p>
      )}
      {enlarged && (
        <Sheet title="Scan to join" onClose={() => setEnlarged(false)}>
          <QrCode link={link} />
        </Sheet>
      )}
    </section>
  );
}
