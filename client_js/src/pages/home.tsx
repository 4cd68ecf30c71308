import { useState } from "preact/hooks";
import { readInvitation } from "../platform/invitation.ts";
import { unfinishedRoom } from "../session/held-seats.ts";
import type { Visit } from "../session/session.ts";
import { Icon, type IconName } from "../ui/icon.tsx";
import { Link } from "../ui/link.tsx";
import { Page } from "../ui/page.tsx";
import { Sheet } from "../ui/sheet.tsx";
import { Fan } from "./fan.tsx";
import { LiveNow } from "./index.ts";
import "./home.css";

export function Home({ visit }: { visit: Visit }) {
  const { status, clock } = visit.connection;
  const unfinished = status === "online" ? unfinishedRoom(clock.now()) : null;
  const [invited, setInvited] = useState(false);
  const busy = visit.entry !== null;
  return (
    <Page visit={visit} name="home">
      <div class="home-art">
        <Fan />
      </div>
      <div class="home-pitch">
        <h1>
          Solitaire, <span>head to head.</span>
        </h1>
        <p>Everyone gets the same winnable deal, and the first to clear it wins. No sign-up.</p>
      </div>
      <div class="home-ways stack">
        {unfinished && (
          <button
            type="button"
            class="button primary large"
            onClick={() => visit.join({ code: unfinished, role: "racer" })}
          >
            Back to your race
          </button>
        )}
        <button
          type="button"
          class={unfinished ? "button" : "button primary large"}
          onClick={() => visit.seek()}
        >
          Quick match
        </button>
        <div class="row">
          <button
            type="button"
            class="button wide"
            aria-busy={busy}
            onClick={() => visit.raceBot()}
          >
            Race a bot
          </button>
          <button
            type="button"
            class="button wide"
            aria-busy={busy}
            onClick={() => visit.create({ seats: 2 })}
          >
            Race a friend
          </button>
        </div>
        <nav class="home-more" aria-label="More">
          <Way icon="calendar" label="Daily deal" to="daily" />
          <button type="button" aria-busy={busy} onClick={() => visit.practise()}>
            <Icon name="card" /> Practise alone
          </button>
          <button type="button" onClick={() => setInvited(true)}>
            <Icon name="key" /> Join by code
          </button>
          <Way icon="screen" label="Watch TV" to="tv" />
          <Way icon="crown" label="Leaderboard" to="leaderboard" />
          <Way icon="person" label="Your profile" to="me" />
        </nav>
      </div>
      <div class="home-live">
        <LiveNow visit={visit} />
      </div>
      {invited && (
        <Sheet title="Join by code" onClose={() => setInvited(false)}>
          <JoinForm visit={visit} />
        </Sheet>
      )}
    </Page>
  );
}

function Way({ icon, label, to }: { icon: IconName; label: string; to: string }) {
  return (
    <Link to={to}>
      <Icon name={icon} /> {label}
    </Link>
  );
}

function JoinForm({ visit }: { visit: Visit }) {
  const [typed, setTyped] = useState("");
  const [unreadable, setUnreadable] = useState(false);
  const fault = unreadable
    ? "Type the room's code, or paste its link."
    : (visit.turnedAway?.message ?? "");
  const join = (event: Event) => {
    event.preventDefault();
    const invitation = readInvitation(typed);
    setUnreadable(!invitation);
    if (invitation) visit.join(invitation);
  };
  return (
    <form class="home-join" onSubmit={join}>
      <div class="row">
        <input
          aria-label="Room code or link"
          autofocus
          class={visit.concealed ? "field wide masked" : "field wide"}
          placeholder="Room code or link"
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          enterkeyhint="go"
          aria-describedby="join-fault"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <button type="submit" class="button primary">
          Join
        </button>
      </div>
      <p id="join-fault" class="fault" role="alert">
        {fault}
      </p>
    </form>
  );
}
