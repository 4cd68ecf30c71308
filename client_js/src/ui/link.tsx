import type { ComponentChildren } from "preact";
import { goTo, HOME } from "../platform/address.ts";

interface Props {
  to: string;
  look?: string;
  current?: boolean;
  /** What a plain click does, if not simply going there. */
  onFollow?: () => void;
  children: ComponentChildren;
}

/** A real link, which a plain click follows without loading the page again. */
export function Link({ to, look, current, onFollow = () => goTo(to), children }: Props) {
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    onFollow();
  };
  return (
    <a class={look} href={HOME + to} aria-current={current && "page"} onClick={follow}>
      {children}
    </a>
  );
}
