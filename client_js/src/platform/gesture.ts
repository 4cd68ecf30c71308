/** Calls `listener` whenever a tap or a key gives the page leave to do what Safari holds back. */
export function onGesture(listener: () => void): void {
  // A finger counts as it lifts. The table claims its touches, so they bring no `click`.
  for (const name of ["pointerup", "keydown"]) addEventListener(name, listener, { capture: true });
}
