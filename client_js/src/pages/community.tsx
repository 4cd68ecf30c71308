// What the community pages have in common.
import type { ComponentChildren } from "preact";
import { t } from "../text/index.ts";
import {
  Avatar,
  Button,
  Link,
  Logo,
  type MessageProps,
  Page,
  useDelayed,
  useModes,
  useReportable,
} from "../ui/index.ts";
import type { Polled } from "./api.ts";
import "./community.css";

const ownTabs = () => ({ leaderboard: t.pages.leaderboard, tv: t.pages.tv, me: t.profile.title });

export function CommunityPage(props: { tab: string | null; children: ComponentChildren }) {
  const tabs = [...useModes().all.map((mode) => mode.tabs ?? {}), ownTabs()].flatMap(
    Object.entries,
  );
  return (
    <Page name="community">
      <nav class="community-tabs" aria-label={t.pages.community}>
        {tabs.map(([path, label]) => (
          <Link key={path} to={path} current={path === props.tab} label={label} />
        ))}
      </nav>
      {props.children}
    </Page>
  );
}

export function EmptyState(props: MessageProps & { findRace?: boolean }) {
  return (
    <div class="blank">
      <Logo />
      <h2>{props.title}</h2>
      <p>{props.text}</p>
      {props.children}
      {props.findRace && <Link to="" look="button primary" label={t.pages.findRace} />}
    </div>
  );
}

type LoadingProps = Omit<Polled<object>, "answer"> & { words: { slow: string; failed: string } };

/** Stands in for an answer until it has come. */
export function Loading({ words, fault, retry }: LoadingProps) {
  const slow = useDelayed(!fault, 600);
  return (
    <div role="status">
      {fault ? (
        <EmptyState title={words.failed} text={t.pages.noAnswer}>
          <Button look="primary" label={t.tryAgain} onClick={retry} />
        </EmptyState>
      ) : (
        <p class="blank">{slow && words.slow}</p>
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
  useReportable([{ player, name }]);
  return (
    <li class="rank" data-own={own}>
      <span class="rank-place" data-place={place}>
        {place}
      </span>
      <Link to={`player/${player}`} look="rank-player">
        <PlayerAvatar player={player} name={name} />
        <bdi class="name" translate={false}>
          {name}
        </bdi>
        {own && <span class="tag">{t.you}</span>}
      </Link>
      {children}
    </li>
  );
}
