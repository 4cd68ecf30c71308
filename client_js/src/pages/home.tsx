import { useState } from "preact/hooks";
import { goTo } from "../platform/address.ts";
import { readInvitation } from "../platform/invitation.ts";
import { refusalText, section, t } from "../text/index.ts";
import {
  BareButton,
  Button,
  IconLink,
  inSpan,
  Page,
  Sheet,
  Slot,
  useModes,
  useSession,
} from "../ui/index.ts";
import { usePolled } from "./api.ts";
import { CardFan } from "./home-art.tsx";
import { LiveNow } from "./live-now.tsx";
import { OfflineOffer, useOffline } from "./offline.tsx";
import "./home.css";

const say = section("pages");

const TV_REFRESH_MS = 30_000;
const LEADERS_REFRESH_MS = 600_000;

export function Home() {
  const { connection, heldSeats, membership } = useSession();
  const code = connection.status === "online" && heldSeats.unfinishedRoom(connection.clock.now());
  const [invited, setInvited] = useState(false);
  const offline = useOffline();
  const goBack = () => code && membership.join({ code, role: "racer" });
  return (
    <Page name="home">
      <div class="home-art">
        <CardFan />
      </div>
      <div class="home-pitch">
        <h1>{say.pitch({ together: inSpan() })}</h1>
        <p>{say.about}</p>
      </div>
      {offline && <OfflineOffer />}
      <div class="home-ways stack" hidden={offline}>
        {code && <Button look="primary large" label={say.backToRace} onClick={goBack} />}
        <Slot at="homeMain" props={{ primary: !code }} />
        <div class="home-tiles">
          <Slot at="homeTile" props={{}} />
        </div>
        <Slot at="homeList" props={{}} />
        <nav class="home-more" aria-label={say.more}>
          <Slot at="homeMore" props={{}} />
          <BareButton icon="key" label={say.joinByCode} onClick={() => setInvited(true)} />
          <IconLink icon="person" label={t.profile.own} to="me" />
          {!offline && <LinksToOthers />}
        </nav>
      </div>
      <div class="home-live" hidden={offline}>
        {!offline && <LiveNow />}
      </div>
      {invited && (
        <Sheet title={say.joinByCode} onClose={() => setInvited(false)}>
          <JoinForm />
        </Sheet>
      )}
    </Page>
  );
}

/** TV and the leaderboard, once they have something to show. They come last, and so move nothing. */
function LinksToOthers() {
  const tv = usePolled<{ room: string | null; replays: unknown[] }>("tv", TV_REFRESH_MS).answer;
  const leaders = usePolled<{ players: unknown[] }>("leaderboard", LEADERS_REFRESH_MS).answer;
  const onAir = tv && (tv.room !== null || tv.replays.length > 0);
  const ranked = leaders && leaders.players.length > 0;
  return (
    <>
      {onAir && <IconLink icon="screen" label={say.watchTv} to="tv" />}
      {ranked && <IconLink icon="crown" label={say.leaderboard} to="leaderboard" />}
    </>
  );
}

function JoinForm() {
  const { membership, address } = useSession();
  const modes = useModes();
  const { refusal } = membership;
  const refused =
    refusal?.reason === "unknown_code" ? say.unknownCode : refusal && refusalText(refusal);
  const [typed, setTyped] = useState("");
  const [unreadable, setUnreadable] = useState(false);
  const join = (event: Event) => {
    event.preventDefault();
    const page = modes.all.map((mode) => mode.readLink?.(typed)).find(Boolean);
    const invitation = readInvitation(typed);
    setUnreadable(!page && !invitation);
    if (page) goTo(page);
    else if (invitation) membership.join(invitation);
  };
  return (
    <form class="home-join" onSubmit={join}>
      <div class="row">
        <input
          aria-label={say.codeOrLink}
          autofocus
          class={address.concealed ? "field wide masked" : "field wide"}
          placeholder={say.codeOrLink}
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          enterkeyhint="go"
          aria-describedby="join-fault"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <Button type="submit" look="primary" label={say.join} />
      </div>
      <p id="join-fault" class="fault" role="alert">
        {unreadable ? say.unreadableCode : refused}
      </p>
    </form>
  );
}
