// A tap often changes what is under the finger, and the second tap of a pair must not land on that.
import "./second-tap.css";

/** How long after a tap another in the same place is taken as its pair. */
const PAIR_MS = 400;
/** How wide "the same place" is, in pixels. */
const REACH = { mouse: 16, finger: 64 };

const CONTROL = "button, a, summary";
/** An element that reads the pointer itself, and knows which of its own taps count. */
const SURFACE = "[data-reads-taps]";

const wording = (control: Element) => `${control.ariaLabel} ${control.textContent}`;

/**
 * For a moment after each tap, watches its place. If the control there goes, moves or changes its
 * words, an invisible cover takes the taps until they pause. One that stays can be tapped at any rate.
 */
export function guardSecondTaps(): void {
  const cover = document.createElement("div");
  cover.className = "tap-cover";
  // The top layer is the only place above an open dialog.
  cover.popover = "manual";
  let timer: number | undefined;
  let check = () => {};
  let reach = REACH.mouse;
  const observer = new MutationObserver(() => check());

  function end(): void {
    observer.disconnect();
    cover.remove();
  }

  function endSoon(): void {
    clearTimeout(timer);
    timer = setTimeout(end, PAIR_MS);
  }

  function raise(x: number, y: number): void {
    // Everything outside a modal dialog is inert, and a tap there would close it.
    const parent = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    if (cover.parentNode === parent) return;
    const size = `${reach}px`;
    Object.assign(cover.style, { left: `${x}px`, top: `${y}px`, width: size, height: size });
    parent.append(cover);
    cover.showPopover?.();
  }

  function watch({ clientX, clientY }: MouseEvent, unchanged: () => boolean): void {
    end();
    check = () => (cover.isConnected || !unchanged()) && raise(clientX, clientY);
    const changes = { subtree: true, childList: true, characterData: true, attributes: true };
    observer.observe(document.body, changes);
    endSoon();
  }

  const closest = ({ target }: Event, selector: string) =>
    target instanceof Element ? target.closest(selector) : null;

  function pointerUp(event: PointerEvent): void {
    reach = event.pointerType === "mouse" ? REACH.mouse : REACH.finger;
    const surface = closest(event, SURFACE);
    if (surface) watch(event, () => surface.isConnected);
  }

  function click(event: MouseEvent): void {
    const control = closest(event, CONTROL);
    // A click with no count came from the keyboard, and has no place.
    if (!control || !event.detail || closest(event, SURFACE)) return;
    const words = wording(control);
    const isThere = () => control.contains(document.elementFromPoint(event.clientX, event.clientY));
    watch(event, () => wording(control) === words && isThere());
  }

  addEventListener("pointerup", pointerUp, true);
  addEventListener("click", click, true);
  cover.addEventListener("pointerdown", endSoon);
  // Listening for these also stops a phone from passing the tap to the nearest button.
  for (const name of ["mousedown", "click"]) {
    cover.addEventListener(name, (event) => {
      event.preventDefault();
      event.stopPropagation();
    });
  }
}
