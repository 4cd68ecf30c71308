import { useMemo } from "preact/hooks";
import { encode } from "uqr";
import { t } from "../text/index.ts";

export function QrCode({ link }: { link: string }) {
  const { size, data } = useMemo(() => encode(link, { border: 3, ecc: "M" }), [link]);
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  // It is an image with its own white ground, so that no theme or extension can recolour it.
  const image = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${size} ${size}" shape-rendering="crispEdges"><path fill="#fff" d="M0 0h${size}v${size}H0z"/><path d="${squares.join("")}"/></svg>`;
  return <img class="qr" src={`data:image/svg+xml,${encodeURIComponent(image)}`} alt={t.qrCode} />;
}
