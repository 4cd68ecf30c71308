// Draws QR codes. The encoder is large, so it is fetched when the first one is shown.
import { encode } from "uqr";

export function qrImage(link: string): string {
  const { size, data } = encode(link, { border: 3, ecc: "M" });
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  // It is an image with its own white ground, so that no theme or extension can recolour it.
  const image = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${size} ${size}" shape-rendering="crispEdges"><path fill="#fff" d="M0 0h${size}v${size}H0z"/><path d="${squares.join("")}"/></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(image)}`;
}
