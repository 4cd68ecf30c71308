// Lists the text on a page that is under 12 px or cut off, and the scores that a banner covers.
() => {
  const SMALLEST = 12;
  const faults = new Set();
  const overlap = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

  function faultOf(node) {
    const size = Number.parseFloat(getComputedStyle(node.parentElement).fontSize);
    const range = document.createRange();
    range.selectNodeContents(node);
    const text = range.getBoundingClientRect();
    if (!text.width || !node.parentElement.checkVisibility({ visibilityProperty: true })) return;
    // A line's box is taller than its letters.
    const slack = size / 3;
    let fault = size < SMALLEST && `${size.toFixed(1)} px`;
    let scrolls = false;
    for (let box = node.parentElement; box !== document.body; box = box.parentElement) {
      const style = getComputedStyle(box);
      if (style.clipPath === "inset(50%)") return;
      const edge = box.getBoundingClientRect();
      const hides = /hidden|clip/.test(style.overflowX) || box.matches(".racer-score, .button");
      const across = text.left < edge.left - 1 || text.right > edge.right + 1;
      const down = text.top < edge.top - slack || text.bottom > edge.bottom + slack;
      // A board's title stops at three lines, and no name of up to 20 letters may need more.
      const spared = box.matches(".board-tile .name") && node.data.length > 20;
      if (spared) return fault;
      if (hides && !scrolls && (across || down)) fault ||= "cut off";
      scrolls ||= /auto|scroll/.test(style.overflowY);
    }
    return fault;
  }

  const walker = document.createTreeWalker(document.getElementById("app"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const fault = node.data.trim() && faultOf(node);
    const place = node.parentElement.closest("[class]")?.getAttribute("class");
    if (fault) faults.add(`${fault}: "${node.data.trim()}" in ${place}`);
  }

  const scores = document.querySelectorAll(".racer-score, .clock, .board-tile-score");
  for (const banner of document.querySelectorAll(".banner")) {
    const edge = banner.getBoundingClientRect();
    const covered = [...scores].find((score) => overlap(edge, score.getBoundingClientRect()));
    if (covered) faults.add(`"${banner.textContent}" covers "${covered.textContent}"`);
  }
  return [...faults];
};
