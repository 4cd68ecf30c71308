// The host's controls and the queue, which most visits never need, are fetched when first drawn.
import type { FunctionComponent } from "preact";
import { useEffect } from "preact/hooks";
import { PART_RETRY_MS, partOf } from "../../platform/parts.ts";
import { t } from "../../text/index.ts";
import { useTimeout } from "../../ui/index.ts";
import type * as Part from "./host/part.ts";

const { part, failures, load } = partOf<typeof Part>("host");

export function useHostPart(wanted: boolean): void {
  useEffect(() => void (wanted && load()), [wanted]);
  useTimeout(load, wanted && !part.value && failures.value > 0 && PART_RETRY_MS, [failures.value]);
}

function standIn<Props extends object>(
  pick: (loaded: typeof Part) => FunctionComponent<Props>,
  inSheet = false,
) {
  return (props: Props) => {
    useHostPart(true);
    const Loaded = part.value && pick(part.value);
    if (Loaded) return <Loaded {...props} />;
    return inSheet ? (
      <p class="aside">{failures.value ? t.host.offline : t.pages.loading}</p>
    ) : null;
  };
}

export const Controls = standIn((it) => it.Controls, true);
export const Links = standIn((it) => it.Links, true);
export const Removal = standIn((it) => it.Removal);
export const QueuePanel = standIn((it) => it.QueuePanel);
export const QueueButton = standIn((it) => it.QueueButton);
export const QueueLine = standIn((it) => it.QueueLine);
export const Turn = standIn((it) => it.Turn);
