import type { VariantName } from "../protocol/index.ts";
import { Rules } from "../table/index.ts";
import { GAMES } from "../text/format.ts";
import { Sheet } from "../ui/sheet.tsx";

export function HowToPlay({ variant, onClose }: { variant: VariantName; onClose: () => void }) {
  return (
    <Sheet title={`How to play ${GAMES[variant].name}`} onClose={onClose}>
      <Rules variant={variant} />
    </Sheet>
  );
}
