import { useState } from "preact/hooks";
import { linkTo } from "../../platform/address.ts";
import { t } from "../../text/index.ts";
import { say } from "../../text/modes/plain.ts";
import { Button, CopyButton, type RoomProps, useSession } from "../../ui/index.ts";
import { NewKey, NewLinks } from "./confirmations.tsx";
import { useCasterKey } from "./use-fresh.ts";
import "./host.css";

/** A room whose host has hidden the code hides it from everyone. Anyone may hide it for themself. */
export function HideCode({ room }: RoomProps) {
  const { address, membership } = useSession();
  const { concealed } = address;
  if (room.code_hidden && !membership.isHost) return null;
  return (
    <Button
      look="quiet"
      icon={concealed ? "eye" : "eyeShut"}
      label={concealed ? say.showCode : say.hideCode}
      onClick={() => address.conceal(!concealed)}
    />
  );
}

/** The ways into a room. The secret ones are the host's alone, and are only ever copied. */
export function Links({
  room: { code },
  withInvitation,
}: RoomProps & { withInvitation?: boolean }) {
  const { isHost } = useSession().membership;
  const key = useCasterKey();
  const open = { code, role: "spectator" } as const;
  const secret = (page?: string) => key && linkTo({ ...open, key }, page);
  return (
    <div>
      {isHost && <Renewals />}
      <ul class="stream-links">
        {withInvitation && (
          <LinkRow words={t.host.invitation} link={linkTo({ code, role: "racer" })} />
        )}
        <LinkRow words={say.spectatorLink} link={linkTo(open)} />
        <LinkRow words={say.overlay} link={linkTo(open, "overlay")} />
        {isHost && <LinkRow words={say.casterLink} link={secret()} />}
        {isHost && <LinkRow words={say.casterOverlay} link={secret("overlay")} />}
      </ul>
    </div>
  );
}

/** With no link yet, the row keeps its place and there is nothing to copy. */
function LinkRow({
  words: { name, about },
  link,
}: {
  words: { name: string; about: string };
  link: string | null;
}) {
  const { concealed } = useSession().address;
  return (
    <li class="setting">
      <b>{name}</b>
      {link ? (
        <CopyButton key={link} text={link} label={say.copy} what={name} />
      ) : (
        <Button icon="copy" label={say.copy} disabled />
      )}
      <p class="aside">
        {about}
        {link && !concealed && !link.includes("#") && (
          <span class="digits" translate={false}>
            {link}
          </span>
        )}
      </p>
    </li>
  );
}

function Renewals() {
  const { notices } = useSession();
  const [asking, setAsking] = useState<"links" | "key" | null>(null);
  const [earlier] = useState(notices.latest);
  const close = () => setAsking(null);
  return (
    <div class="renewals">
      <div class="row">
        <Button look="wide" label={t.host.newLinks} onClick={() => setAsking("links")} />
        <Button look="wide" label={t.host.newKey} onClick={() => setAsking("key")} />
      </div>
      {/* The sheet covers the banners, so their news is repeated here. */}
      <p class="aside" role="status">
        {notices.latest !== earlier && notices.latest?.text}
      </p>
      {asking === "links" && <NewLinks words={t.host.linksEnding} onClose={close} />}
      {asking === "key" && <NewKey onClose={close} />}
    </div>
  );
}
