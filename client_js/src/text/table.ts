import { counted } from "./format.ts";

export const table = {
  title: "Your table",
  noCards: "No cards to show",
  captions: { reserve: "Reserve", stock: "Stock", pass: "Pass", start: "Start", next: "Next" },
  pass: (pass: number, passes: number) => `${pass} of ${passes}`,
  controls: {
    undo: "Undo",
    restart: "Restart",
    hint: "Hint",
    stop: "I'm done",
    rules: "Rules",
    sound: "Sound",
    colours: "Colours",
    options: "Options",
  },
  options: {
    title: "Table options",
    autoUp: "Send safe cards up for me",
    autoUpHelp:
      "After each of your moves, cards that nothing could need go up by themselves, and a sure win plays itself out. It never spoils a win.",
    fourColours: "Four suit colours",
    layout: "Layout",
    layoutHelp: "A table for one hand puts the stock, the waste and Undo under that thumb.",
    sides: { standard: "Standard", left: "Left-handed", right: "Right-handed" },
  },
  playingOut: "This board is sure to be won. The rest plays itself out.",
  restartQuestion: "Go back to the deal? Your best score stands.",
  unscoredRestartQuestion: "Go back to the deal?",
  restart: "Yes, restart",
  stopQuestion: "Stop for good? Your best score stands.",
  stop: "Yes, stop",
  fourColours: "Orange diamonds count as red, and blue clubs as black.",
  stuck: "You're stuck: no move leads anywhere new. Undo, restart, or say you're done.",
  stuckForGood: "You're stuck: no move leads anywhere new. Say when you're done.",
  // A step's words must also fit the two or three lines under a phone's cards.
  lesson: {
    goal: {
      title: "The goal",
      words: "Be first to get all 52 cards up here. If nobody does, the most cards wins.",
    },
    foundations: (ranks: string[]) => ({
      title: "The foundations",
      words: `Each suit builds up here from this deal's base rank: ${ranks.join(", ")}…`,
    }),
    piles: {
      title: "The four piles",
      words: "Build down here, red on black. Ranks wrap round: a King goes on an Ace.",
    },
    reserve: {
      title: "The reserve",
      words: "The reserve fills every space. Empty it first! Tap a card to play it, or drag.",
    },
    stock: (cards: number) => ({
      title: "The stock",
      words: `Tap the stock to turn ${counted(cards, "card")} onto the waste, and play the top one.`,
    }),
    passes: (passes: number | null) => ({
      title: "The passes",
      words:
        passes === null
          ? "When the stock runs out, tap it to start another pass, as often as you like."
          : `When the stock runs out, tap it to start another pass. You get ${passes} in all.`,
    }),
  },
  lessonStep: (step: number, steps: number) => `${step} of ${steps} · Your clock has not started`,
  example: "An example table",
  skip: "Skip",
  next: "Next",
  gotIt: "Got it",
  showLesson: "Show me on the table",
  keysTitle: "Keys",
  keys: [
    ["D", "Draw (Space does too)"],
    ["W R 1 2 3 4", "Pick up from the waste, the reserve or a pile. Again: send to the best place"],
    ["1 2 3 4 F", "Put down on a pile or the foundation"],
    ["↑ ↓", "Hold more or fewer cards"],
    ["← → Enter", "Go from pile to pile, and choose one"],
    ["Esc", "Put back, or close a question or the lesson"],
    ["U Z", "Undo, where the room allows it"],
    ["H", "Hint, when you practise alone"],
    ["B", "Read the board to a screen reader"],
    ["?", "These rules and keys"],
  ] as const,
  noHint: "No move here looks useful.",
  tryFoundation: (cards: string) => `Try the ${cards} to its foundation.`,
  tryPile: (cards: string, pile: string) => `Try the ${cards} to ${pile}.`,
  tryCommand: (move: string) => `Try ${move}.`,
  tryDrawing: "Try drawing from the stock.",
  tryTurning: "Turn the waste over.",
};

/** For a screen reader. A clause in lower case is both a pile's label and, read aloud, a sentence. */
export const speech = {
  piles: { s: "stock", w: "waste", r: "reserve", f: "foundation" } as Record<string, string>,
  pile: (number: string) => `pile ${number}`,
  turning: "a card still turning",
  stock: (cards: number, pass?: [number, number]) =>
    `stock: ${counted(cards, "card")}${pass ? `, pass ${pass[0]} of ${pass[1]}` : ""}`,
  needs: (card: string) => `foundation: needs the ${card}`,
  complete: (top: string) => `foundation: complete, to the ${top}`,
  empty: (pile: string) => `${pile}: empty`,
  single: (pile: string, card: string) => `${pile}: ${card}`,
  stacked: (pile: string, cards: number, top: string) => `${pile}: ${top}, ${cards} cards`,
  spread: (pile: string, cards: number, first: string, top: string) =>
    `${pile}: ${cards} cards, from the ${first} down to the ${top}`,
  score: (cards: number) => `${cards} of 52 up`,
  run: (first: string, more: number) => (more ? `${first} and ${more} more` : first),
  moved: (cards: string, pile: string) => `${cards} to ${pile}`,
  wentUp: (cards: string[]) =>
    `${cards.length === 1 ? "up by itself" : "up by themselves"}: ${cards.join(", ")}`,
  stockEmpty: "the stock is empty",
  commands: { undo: "taken back", restart: "back at the deal" } as Record<string, string>,
  turnedOver: "waste turned over",
  won: "All 52 cards are up. You have finished!",
  cardFirst: "Choose a card first, then the foundation.",
  nothingIn: (pile: string) => `Nothing in ${pile}.`,
  putBack: "Put back.",
  holding: (cards: string, places: string[]) =>
    `Holding ${cards}. ${places.length ? `Moves from here: ${places.join(", ")}` : "No move from here"}.`,
};
