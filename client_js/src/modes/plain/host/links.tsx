import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { linkTo } from "../../../platform/address.ts";
import { say } from "../../../text/modes/host-tools.ts";
import { Button, CopyButton, type RoomProps, useSession } from "../../../ui/index.ts";
import { EndWatchLink, NewKey, NewLinks } from "./questions.tsx";
import { useCasterKey } from "./use-fresh.ts";
import "./controls.css";

/** The ways into a room. The secret ones are the host's alone, and are only ever copied. */
export function Links({
  room: { code, watch_code, watch_only, kind },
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
          <LinkRow words={say.invitation} link={linkTo({ code, role: "racer" })} />
        )}
        {!watch_only && <LinkRow words={say.spectatorLink} link={linkTo(open)} />}
        {(watch_code || (isHost && kind === "plain")) && <WatchLink code={watch_code} />}
        <LinkRow
          words={say.overlay}
          link={linkTo({ ...open, code: watch_code ?? code }, "overlay")}
        />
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
  whileNone = <Button icon="copy" label={say.copy} disabled />,
  children,
}: {
  words: { name: string; about: string };
  link: string | null;
  whileNone?: ComponentChildren;
  children?: ComponentChildren;
}) {
  const { concealed } = useSession().address;
  return (
    <li class="setting">
      <b>{name}</b>
      {link ? <CopyButton key={link} text={link} label={say.copy} what={name} /> : whileNone}
      <p class="aside">
        {about}
        {link && !concealed && !link.includes("#") && (
          <span class="digits" translate={false}>
            {link}
          </span>
        )}
      </p>
      {children}
    </li>
  );
}

/** A room has none until its host asks for one. */
function WatchLink({ code }: { code: string | null }) {
  const { hosting, membership } = useSession();
  const [ending, setEnding] = useState(false);
  const { name, about } = say.watchLink;
  const make = () => hosting.ask({ type: "watch_link" });
  return (
    <LinkRow
      words={{ name, about: membership.room?.settings.public ? say.watchLinkPublic : about }}
      link={code && linkTo({ code, role: "spectator" })}
      whileNone={<Button label={say.makeLink} onClick={make} />}
    >
      {code && membership.isHost && (
        <Button
          look="quiet end-link"
          label={say.watchLinkEnding.answer}
          onClick={() => setEnding(true)}
        />
      )}
      {code && ending && <EndWatchLink onClose={() => setEnding(false)} />}
    </LinkRow>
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
        <Button look="wide" label={say.newLinks} onClick={() => setAsking("links")} />
        <Button look="wide" label={say.newKey} onClick={() => setAsking("key")} />
      </div>
      {/* The sheet covers the banners, so their news is repeated here. */}
      <p class="aside" role="status">
        {notices.latest !== earlier && notices.latest?.text}
      </p>
      {asking === "links" && <NewLinks words={say.linksEnding} onClose={close} />}
      {asking === "key" && <NewKey onClose={close} />}
    </div>
  );
}
