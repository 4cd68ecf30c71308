"""What a test asks of the card table, in any browser. A script answers false while it must wait."""

# Where a card belongs, which its style says at once, even while it is seen sliding there.
POINT = """([pile, cards]) => {
  const felt = document.querySelector(".play-table .felt");
  const at = (element) => new DOMMatrix(element.style.transform);
  const run = [...felt.querySelectorAll(`.card[data-pile="${pile}"]`)]
    .sort((a, b) => b.dataset.index - a.dataset.index);
  const card = run[cards - 1] ?? felt.querySelector(`.mat[data-pile="${pile}"]`);
  const showing = cards > 1 ? at(run[cards - 2]).f - at(card).f : card.offsetHeight;
  const { left, top } = felt.getBoundingClientRect();
  const point = [left + at(card).e + card.offsetWidth / 2, top + at(card).f + showing / 2];
  // For a moment after a tap on a button, the page covers its place against a second one.
  const cover = document.querySelector(".tap-cover");
  return !(cover && cover === document.elementFromPoint(...point)) && point;
}"""

# Once the table will take a move: where to make it, and what to check afterwards.
AIM = """([source, target, cards]) => {
  const felt = document.querySelector(".play-table .felt");
  if (!felt?.querySelector('.pile-button[aria-disabled="false"]:not([hidden])')) return false;
  if (source !== "s" && felt.querySelector('.pile-button[aria-label*="still turning"]')) {
    return false;
  }
  const moves = Number(felt.dataset.moves);
  if (!source) return { moves };
  const count = (pile) => felt.querySelectorAll(`.card[data-pile="${pile}"]`).length;
  const taken = `.card[data-pile="${source}"][data-index="${count(source) - cards}"]`;
  const card = felt.querySelector(taken)?.dataset.card;
  if (target && !card) return { fault: `${source} holds ${count(source)} cards` };
  const point = POINT;
  const start = point([source, cards]);
  // Any foundation takes a card to its own.
  const end = target ? point([target === "f" ? "fH" : target, 1]) : start;
  return start && end && { moves, start, end, card, target, index: count(target) };
}""".replace("POINT", POINT)

PLAYED = """({ moves, card, target, index }) => {
  const felt = document.querySelector(".play-table .felt");
  if (!felt) return { fault: null };
  const made = felt.dataset.moves - moves;
  if (made < 1) return false;
  // The table adds `finish` to a move that allows it, and is shut until that is stored.
  const won = felt.querySelectorAll('.card[data-pile^="f"]').length === 52;
  const finishing = won || felt.querySelector('.pile-button[aria-disabled="true"]');
  const automatic = [...felt.querySelectorAll(".card.automatic")].map((up) => up.dataset.card);
  const most = 1 + automatic.length + (finishing ? 1 : 0);
  if (made > most) return { fault: `the table went on by ${made} moves` };
  if (!target || won || automatic.includes(card)) return { fault: null };
  const lies = felt.querySelector(`.card[data-card="${card}"]`)?.dataset ?? {};
  const there = lies.pile?.startsWith(target) && (target === "f" || +lies.index === index);
  return { fault: there ? null : `${card} lies in ${lies.pile} at ${lies.index}` };
}"""

OUTLOOK = """() => {
  const felt = document.querySelector(".play-table .felt");
  if (!felt || felt.querySelectorAll('.card[data-pile^="f"]').length === 52) return "won";
  // The table is shut while its finish is on the way to the server.
  if (felt.querySelector('.pile-button[aria-disabled="true"]')) return false;
  return !felt.querySelector('.pile-button[aria-label*="still turning"]') && "playing";
}"""
