import { useMemo } from "preact/hooks";
import { encode } from "uqr";
import { t } from "../text/index.ts";

export function QrCode({ link }: { link: string }) {
  const { size, data } = useMemo(() => encode(link, { border: 3, ecc: "M" }), [link]);
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t.qrCode}>
      <path d={squares.join("")} />
    </svg>
  );
}
