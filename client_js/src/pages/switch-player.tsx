// Opening a private link: /me#<token>.
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { Connection, type Device } from "../net/connection.ts";
import { currentPath } from "../platform/address.ts";
import { isolate, section, t } from "../text/index.ts";
import { Button, CopyButton, inBold, Sheet, useSession, withNames } from "../ui/index.ts";
import { fetchJson, type PlayerProfile, playerPath } from "./api.ts";
import { usePrivateLink } from "./identity.tsx";

const say = section("pages/profile");

type Holder = { player: string; name: string };

type Finding = "checking" | "unknown" | "unreachable" | { holder: Holder; races: number };

const TOKEN = /^[\w-]{1,128}/;

/** Says hello on a connection of its own, so that a bad token costs this browser nothing. */
function whoHolds(token: string, device: Device): Promise<Holder | "unknown" | "unreachable"> {
  return new Promise((resolve) => {
    const settle = (found: Holder | "unknown" | "unreachable") => {
      resolve(found);
      // Not from inside the connection's own callback, which goes on to plan its next step.
      queueMicrotask(() => probe.close());
    };
    const probe: Connection = new Connection(device, {
      statusChanged: (status) => status === "offline" && settle("unreachable"),
      receive(message) {
        if (message.type === "welcome") settle(message.token === token ? message : "unknown");
      },
    });
    probe.incognito = true;
    probe.token = token;
    probe.reopen();
  });
}

async function check(token: string, me: string, device: Device): Promise<Finding> {
  const holder = token ? await whoHolds(token, device) : "unknown";
  if (typeof holder === "string") return holder;
  const own = await fetchJson<PlayerProfile>(playerPath(me));
  if (own === "unreachable") return own;
  return { holder, races: own === "missing" ? 0 : Math.max(own.races, own.recent.length) };
}

/** The token in the address, which leaves it at once, before it can be bookmarked or passed on. */
function useLinkedToken(): [token: string | null, drop: () => void] {
  const [token, setToken] = useState<string | null>(null);
  useLayoutEffect(() => {
    const take = () => {
      if (currentPath.peek()[0] !== "me" || !location.hash) return;
      setToken(TOKEN.exec(location.hash.slice(1).replaceAll("%20", ""))?.[0] ?? "");
      history.replaceState(null, "", location.pathname);
    };
    take();
    addEventListener("hashchange", take);
    return () => removeEventListener("hashchange", take);
  }, []);
  return [token, () => setToken(null)];
}

export function SwitchPlayer() {
  const { me } = useSession().connection;
  const [token, drop] = useLinkedToken();
  if (token === null || !me.player) return null;
  return <Offer key={token} token={token} onClose={drop} />;
}

function Offer({ token, onClose }: { token: string; onClose: () => void }) {
  const { connection, heldSeats, notices, environment } = useSession();
  const ownLink = usePrivateLink();
  const [finding, setFinding] = useState<Finding>("checking");
  const adopt = ({ player, name }: Holder) => {
    if (player !== connection.me.player) {
      heldSeats.clear();
      connection.adopt(token);
    }
    notices.show(say.switched({ name: isolate(name) }));
    onClose();
  };
  useEffect(() => {
    if (finding !== "checking") return;
    let wanted = true;
    check(token, connection.me.player, environment).then((found) => {
      if (!wanted) return;
      if (typeof found === "string") setFinding(found);
      else if (found.races === 0 || found.holder.player === connection.me.player)
        adopt(found.holder);
      else setFinding(found);
    });
    return () => {
      wanted = false;
    };
  }, [finding]);

  const own = isolate(connection.me.name);
  if (finding === "checking") return null;
  if (typeof finding === "string") {
    const unknown = finding === "unknown";
    const words = unknown ? say.unknownLink : say.uncheckedLink;
    const [title, text] = [words.title, words.text({ name: own })];
    const next = unknown ? onClose : () => setFinding("checking");
    return (
      <Sheet title={title} onClose={onClose}>
        <div class="stack">
          <p>{withNames(text)}</p>
          <Button look="primary" label={unknown ? say.ok : t.tryAgain} onClick={next} />
        </div>
      </Sheet>
    );
  }
  return (
    <Sheet title={say.switchQuestion} onClose={onClose}>
      <div class="stack">
        <p>
          {say.switchOffer({
            other: isolate(finding.holder.name),
            own,
            races: finding.races,
            b: inBold,
          })}
        </p>
        <p class="warning">{say.switchWarning}</p>
        <CopyButton text={ownLink} label={say.copyPresentLink} />
        <div class="row">
          <Button look="wide" label={say.stay} autofocus onClick={onClose} />
          <Button look="primary wide" label={say.switch} onClick={() => adopt(finding.holder)} />
        </div>
      </div>
    </Sheet>
  );
}
