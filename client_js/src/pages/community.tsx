// What the community pages have in common.
import type { ComponentChildren } from "preact";
import type { Visit } from "../session/session.ts";
import { Avatar } from "../ui/avatar.tsx";
import { useDelayed } from "../ui/hooks.ts";
import { Logo } from "../ui/icon.tsx";
import { Link } from "../ui/link.tsx";
import { Page } from "../ui/page.tsx";
import type { Asked } from "./api.ts";
import "./community.css";

const TABS = { daily: "Daily", leaderboard: "Leaderboard", tv: "TV", me: "Profile" };

interface FrameProps {
  visit: Visit;
  tab: keyof typeof TABS | null;
  children: ComponentChildren;
}

export function Frame({ visit, tab, children }: FrameProps) {
  return (
    <Page visit={visit} name="community">
      <nav class="community-tabs" aria-label="Community">
        {Object.entries(TABS).map(([path, label]) => (
          <Link key={path} to={path} current={path === tab}>
            {label}
          </Link>
        ))}
      </nav>
      {children}
    </Page>
  );
}

export function EmptyState(props: { title: string; text: string; children?: ComponentChildren }) {
  return (
    <div class="blank">
      <Logo />
      <h2>{props.title}</h2>
      <p>{props.text}</p>
      {props.children}
    </div>
  );
}

/** Stands in for `what` until it has come. */
export function Loading({ what, asked }: { what: string; asked: Omit<Asked<object>, "answer"> }) {
  const slow = useDelayed(!asked.fault, 600);
  return (
    <div role="status">
      {asked.fault ? (
        <EmptyState title={`The ${what} didn't load`} text="The server isn't answering just now.">
          <button type="button" class="button primary" onClick={asked.retry}>
            Try again
          </button>
        </EmptyState>
      ) : (
        <p class="blank">{slow && `Fetching the ${what}…`}</p>
      )}
    </div>
  );
}

/** Away from a room there is no seat to take a colour from, so the player's id picks one. */
export function PlayerAvatar({ player, name }: { player: string; name: string }) {
  return (
    <span class={`portrait hue-${Number.parseInt(player.slice(-1), 16) % 8}`}>
      <Avatar seat={{ name, bot: false }} />
    </span>
  );
}

interface RankProps {
  place: number;
  player: string;
  name: string;
  own: boolean;
  children: ComponentChildren;
}

/** A row of a `ranks` list. */
export function Rank({ place, player, name, own, children }: RankProps) {
  return (
    <li class="rank" data-own={own}>
      <span class="rank-place" data-place={place}>
        {place}
      </span>
      <Link to={`player/${player}`} look="rank-player">
        <PlayerAvatar player={player} name={name} />
        <bdi class="name">{name}</bdi>
        {own && <span class="tag">You</span>}
      </Link>
      {children}
    </li>
  );
}
