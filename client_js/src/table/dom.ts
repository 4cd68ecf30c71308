import type { Point } from "./layout.ts";

export function append<Tag extends keyof HTMLElementTagNameMap>(
  parent: Element,
  tag: Tag,
  className: string,
): HTMLElementTagNameMap[Tag] {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  return element;
}

export const translation = ({ x, y }: Point): string => `translate(${x}px, ${y}px)`;

export const prefersReducedMotion = (): boolean =>
  matchMedia("(prefers-reduced-motion: reduce)").matches;

/** For `mousedown`: after a click, Space should draw a card and not press that button again. */
export const keepFocus = (event: Event): void => event.preventDefault();
