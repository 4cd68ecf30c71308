// Opening a private link: /me#<token>.
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { Connection } from "../net/connection.ts";
import { addressed, SOCKET } from "../platform/address.ts";
import { remember } from "../platform/storage.ts";
import type { Visit } from "../session/session.ts";
import { counted, isolate } from "../text/format.ts";
import { CopyButton } from "../ui/copy.tsx";
import { Sheet } from "../ui/sheet.tsx";
import { ask, type PlayerProfile, playerPath } from "./api.ts";
import { privateLink } from "./identity.tsx";

interface Carried {
  player: string;
  name: string;
}

type Finding = "checking" | "unknown" | "unreachable" | { carried: Carried; races: number };

const TOKEN = /^[\w-]{1,128}/;

/** Says hello on a line of its own, so that a bad token costs this browser nothing. */
function whoHolds(token: string): Promise<Carried | "unknown" | "unreachable"> {
  return new Promise((resolve) => {
    const settle = (found: Carried | "unknown" | "unreachable") => {
      resolve(found);
      // Not from inside the line's own callback, which goes on to plan its next step.
      queueMicrotask(() => line.close());
    };
    const line: Connection = new Connection(SOCKET, {
      statusChanged: (status) => status === "offline" && settle("unreachable"),
      receive(message) {
        if (message.type === "welcome") settle(message.token === token ? message : "unknown");
      },
    });
    line.incognito = true;
    line.token = token;
    line.reopen();
  });
}

async function check(token: string, me: string): Promise<Finding> {
  const carried = token ? await whoHolds(token) : "unknown";
  if (typeof carried === "string") return carried;
  const own = await ask<PlayerProfile>(playerPath(me));
  if (own === "unreachable") return own;
  return { carried, races: own === "missing" ? 0 : Math.max(own.races, own.recent.length) };
}

/** The token in the address, which leaves it at once, before it can be bookmarked or passed on. */
function useCarriedToken(): [token: string | null, drop: () => void] {
  const [token, setToken] = useState<string | null>(null);
  useLayoutEffect(() => {
    const take = () => {
      if (addressed()[0] !== "me" || !location.hash) return;
      setToken(TOKEN.exec(location.hash.slice(1).replaceAll("%20", ""))?.[0] ?? "");
      history.replaceState(null, "", location.pathname);
    };
    take();
    addEventListener("hashchange", take);
    return () => removeEventListener("hashchange", take);
  }, []);
  return [token, () => setToken(null)];
}

export function SwitchPlayer({ visit }: { visit: Visit }) {
  const [token, drop] = useCarriedToken();
  if (token === null || !visit.me.player) return null;
  return <Offer key={token} visit={visit} token={token} onClose={drop} />;
}

function Offer({ visit, token, onClose }: { visit: Visit; token: string; onClose: () => void }) {
  const [finding, setFinding] = useState<Finding>("checking");
  const adopt = ({ player, name }: Carried) => {
    if (player !== visit.me.player) {
      remember("seats", "");
      visit.connection.adopt(token);
    }
    visit.tell(`You're ${isolate(name)} on this device.`);
    onClose();
  };
  useEffect(() => {
    if (finding !== "checking") return;
    let wanted = true;
    check(token, visit.me.player).then((found) => {
      if (!wanted) return;
      if (typeof found === "string") setFinding(found);
      else if (found.races === 0 || found.carried.player === visit.me.player) adopt(found.carried);
      else setFinding(found);
    });
    return () => {
      wanted = false;
    };
  }, [finding]);

  const own = isolate(visit.me.name);
  if (finding === "checking") return null;
  if (typeof finding === "string") {
    const unknown = finding === "unknown";
    return (
      <Sheet title={unknown ? "That link isn't known here" : "No answer yet"} onClose={onClose}>
        <div class="stack">
          <p>
            {unknown
              ? "It may be cut short, or its player may have been deleted. "
              : "The server couldn't check your link just now. "}
            Nothing has changed: you're still {own}.
          </p>
          <button
            type="button"
            class="button primary"
            onClick={unknown ? onClose : () => setFinding("checking")}
          >
            {unknown ? "OK" : "Try again"}
          </button>
        </div>
      </Sheet>
    );
  }
  return (
    <Sheet title="Switch player?" onClose={onClose}>
      <div class="stack">
        <p>
          This link is for <b>{isolate(finding.carried.name)}</b>, but on this device you're{" "}
          <b>{own}</b>, with {counted(finding.races, "race")}.
        </p>
        <p class="warning">
          The two can't be merged. Once you switch, only your present private link leads back.
        </p>
        <CopyButton text={privateLink(visit)} label="Copy my present link" look="" />
        <div class="row">
          <button type="button" class="button wide" autofocus onClick={onClose}>
            Stay as I am
          </button>
          <button type="button" class="button primary wide" onClick={() => adopt(finding.carried)}>
            Switch
          </button>
        </div>
      </div>
    </Sheet>
  );
}
