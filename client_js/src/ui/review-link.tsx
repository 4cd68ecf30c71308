import { reviewLink } from "../platform/address.ts";

/** A review opens in its own tab, so that reading it costs nobody their seat. */
export function ReviewLink(props: { race: string; look?: string; children: string }) {
  return (
    <a class={props.look} href={reviewLink(props.race)} target="_blank" rel="noopener">
      {props.children}
    </a>
  );
}
