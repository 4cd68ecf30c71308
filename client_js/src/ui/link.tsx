import type { ComponentChildren } from "preact";
import { goTo, HOME, reviewLink } from "../platform/address.ts";
import { Icon, type IconName } from "./icon.tsx";

interface Props {
  to: string;
  look?: string;
  current?: boolean;
  /** What a plain click does, if not simply going there. */
  onFollow?: () => void;
  label?: string;
  children?: ComponentChildren;
  "aria-describedby"?: string;
}

/** A real link, which a plain click follows without loading the page again. */
export function Link(props: Props) {
  const { to, look, current, onFollow = () => goTo(to), label, children, ...aria } = props;
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    onFollow();
  };
  return (
    <a class={look} href={HOME + to} aria-current={current && "page"} onClick={follow} {...aria}>
      {label ?? children}
    </a>
  );
}

export function IconLink({ icon, label, to }: { icon: IconName; label: string; to: string }) {
  return (
    <Link to={to}>
      <Icon name={icon} /> {label}
    </Link>
  );
}

/** A review opens in its own tab, so that reading it costs nobody their seat. */
export function ReviewLink({ race, look, label }: { race: string; look?: string; label: string }) {
  return (
    <a class={look} href={reviewLink(race)} target="_blank" rel="noopener">
      {label}
    </a>
  );
}
