import { t } from "../text/index.ts";
import { keepFocus } from "./dom.ts";

/** Strokes on a grid of 24. */
const ICONS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  restart: "M5 5v14M19 5 9 12l10 7Z",
  hint: "M9.5 17c0-3-3.5-4-3.5-8a6 6 0 0 1 12 0c0 4-3.5 5-3.5 8ZM10 21h4",
  stop: "M6 21V4h13l-3 4.5 3 4.5H6",
  rules: "M12 21a9 9 0 1 1 .01 0M9.5 9.5a2.5 2.5 0 1 1 4 2c-1 .7-1.5 1-1.5 2M12 17v.01",
  sound: "M4 9v6h3l5 4V5L7 9ZM16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12",
  muted: "M4 9v6h3l5 4V5L7 9ZM16 9.5l5 5M21 9.5l-5 5",
  colours:
    "M12 2.5l3.5 4-3.5 4-3.5-4ZM12 13.5l3.5 4-3.5 4-3.5-4ZM6 8l3.5 4L6 16l-3.5-4ZM18 8l3.5 4-3.5 4-3.5-4Z",
  options: "M4 8h9M18 8h2M4 16h2M11 16h9M15.5 5.5a2.5 2.5 0 1 1-.01 0M8.5 13.5a2.5 2.5 0 1 1-.01 0",
};

interface ControlProps {
  name: keyof typeof t.table.controls;
  onPress: () => void;
  disabled?: boolean;
  pressed?: boolean;
  /** Draws the eye, when this is a way out of a dead end. */
  urged?: boolean;
}

export function Control({ name, onPress, disabled, pressed, urged }: ControlProps) {
  return (
    <button
      type="button"
      class={urged && !disabled ? "table-control urged" : "table-control"}
      data-control={name}
      // Not `disabled`, which would drop the focus when the last move has been taken back.
      aria-disabled={disabled}
      aria-pressed={pressed}
      onClick={() => disabled || onPress()}
      onMouseDown={keepFocus}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={ICONS[name === "sound" && !pressed ? "muted" : name]} />
      </svg>
      {t.table.controls[name]}
    </button>
  );
}
