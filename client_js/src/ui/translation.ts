// A browser's translator swaps text nodes for <font> elements. Preact would go on writing to the
// nodes that were taken out, and the page would keep showing their old words.
import { options } from "preact";

const isFont = (node: Node) => node.nodeName === "FONT";
const isText = (node: Node): node is Text => node.nodeType === Node.TEXT_NODE;

/**
 * Puts each text node that a translator takes out back in its place, emptied. When Preact next
 * changes that element's content, the translation goes and the words return, to be translated anew.
 */
export function followTranslation(root: Element): void {
  /** For each translated element, its emptied text nodes and their words. */
  const translated = new WeakMap<Node, Map<Text, string>>();
  const observer = new MutationObserver(takeOthers);

  /** Deals with changes that Preact did not make. */
  function takeOthers(records: MutationRecord[]): void {
    const parents = records.filter(({ addedNodes }) => [...addedNodes].some(isFont));
    for (const parent of new Set(parents.map(({ target }) => target))) {
      if (!isFont(parent)) putBack(parent, childrenBefore(parent, records));
    }
    // "Show original" takes the translation away, and leaves text nodes of its own choosing.
    for (const { target, addedNodes } of records) {
      const texts = translated.get(target);
      if (!texts || [...target.childNodes].some(isFont)) continue;
      if (![...texts.keys()].some((text) => text.parentNode === target)) continue;
      for (const node of addedNodes) if (isText(node) && !texts.has(node)) node.remove();
      for (const [text, words] of texts) text.data ||= words;
    }
    observer.takeRecords();
  }

  function putBack(parent: Node, children: Node[]): void {
    const texts = translated.get(parent) ?? new Map<Text, string>();
    translated.set(parent, texts);
    let next: Node | null = null;
    for (const child of children.reverse()) {
      if (isText(child) && child.parentNode !== parent) {
        // A translator may have moved the node into its <font>, which still needs the words.
        child.replaceWith(child.data);
        texts.set(child, child.data || (texts.get(child) ?? ""));
        child.data = "";
        parent.insertBefore(child, next);
      }
      if (child.parentNode === parent) next = child;
    }
  }

  function takeOwn(records: MutationRecord[]): void {
    const written = new Set(records.map(({ target }) => target));
    for (const { type, target } of records) {
      const parent = type === "characterData" ? target.parentNode : target;
      const texts = parent && translated.get(parent);
      if (!texts) continue;
      translated.delete(parent);
      for (const child of [...parent.childNodes]) if (isFont(child)) child.remove();
      for (const [text, words] of texts) {
        if (!written.has(text)) text.data = words;
        // A translator looks for nodes that have been added.
        if (text.parentNode === parent) parent.insertBefore(text, text.nextSibling);
      }
    }
    observer.takeRecords();
  }

  observer.observe(root, { subtree: true, childList: true, characterData: true });
  options.debounceRendering = (render) =>
    queueMicrotask(() => {
      takeOthers(observer.takeRecords());
      render();
      takeOwn(observer.takeRecords());
    });
}

/** An element's children as they were before these changes. */
function childrenBefore(parent: Node, records: MutationRecord[]): Node[] {
  let children: Node[] = [...parent.childNodes];
  for (const record of records.filter(({ target }) => target === parent).reverse()) {
    const added = new Set<Node>(record.addedNodes);
    children = children.filter((child) => !added.has(child));
    const place = record.previousSibling ? children.indexOf(record.previousSibling) + 1 : 0;
    children.splice(place, 0, ...record.removedNodes);
  }
  return children;
}
