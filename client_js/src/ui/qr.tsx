import { useEffect, useMemo } from "preact/hooks";
import { PART_RETRY_MS, partOf } from "../platform/parts.ts";
import { t } from "../text/index.ts";
import { useTimeout } from "./hooks.ts";
import type * as Part from "./qr-image/part.ts";

const { part, failures, load } = partOf<typeof Part>("qr-image");

export function QrCode({ link }: { link: string }) {
  useEffect(() => void load(), []);
  useTimeout(load, !part.value && failures.value > 0 && PART_RETRY_MS, [failures.value]);
  const image = useMemo(() => part.value?.qrImage(link), [link, part.value]);
  // The square is held meanwhile, so that nothing moves when the code comes.
  return image ? <img class="qr" src={image} alt={t.qrCode} /> : <span class="qr" />;
}
