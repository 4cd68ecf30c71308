const SUITS = ["clubs", "diamonds", "hearts", "spades"];

export const rules = {
  ranks: ["Ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King"],
  card: (rank: string, suit: number) => `${rank} of ${SUITS[suit]}`,
  // Why a move is illegal, in the same words as the engine's.
  notOn: "The race is not on.",
  noUndo: "This game is played without undo or restart.",
  alreadyWon: "This game is already won.",
  nothingToUndo: "There is no move to take back.",
  stillTurning: "That card is still turning over.",
  cannotFinish: "The board cannot play itself out yet.",
  notAMove: (move: string) => `"${move}" is not a move.`,
  lastPass: "That was the last pass through the stock.",
  stockEmpty: "The stock and the waste are both empty.",
  noSuchCards: "There are no such cards to move.",
  oneAtATime: "Cards go there one at a time.",
  samePile: "Those cards are already on that pile.",
  wholePile: "In this game a pile moves only as a whole.",
  wasteOnly: "In this game a space takes only the waste's top card.",
  notOnBase: "In this game nothing is built on a card of the base rank.",
  needs: (card: string) => `That foundation needs the ${card}.`,
  startsWith: (card: string) => `That foundation starts with the ${card}.`,
  redOnBlack: (rank: string, under: string) => `A red ${rank} goes on a black ${under}.`,
  blackOnRed: (rank: string, under: string) => `A black ${rank} goes on a red ${under}.`,
  noPlace: (why: string) => `No place for it yet. ${why}`,
  // How to play.
  title: (game: string) => `How to play ${game}`,
  goal: "Be first to move all 52 cards to the four foundations. Everyone has the same deal.",
  terms: {
    foundations: "Foundations",
    piles: "Piles",
    reserve: "Reserve",
    stock: "Stock",
    winning: "Who wins",
    ending: "When the race ends",
    undo: "Undo and restart",
  },
  foundations:
    "The first card dealt there sets the base rank for all four. Build up by suit, and wrap from King to Ace. No card comes back down.",
  building: "Build down in alternating colours, and wrap: a King goes on an Ace.",
  moveRuns: "Move a card, or any run from the top of a pile. The top card may go to a foundation.",
  moveWhole: "A pile moves only as a whole, though its top card may go to a foundation.",
  baseBarred: "Nothing is built on a card of the base rank.",
  reserve: "Its top card is always in play, and fills any space at once.",
  spaces: (stockFills: boolean, takesRuns: boolean) =>
    `When it is empty, ${stockFills ? "the stock does; after that, " : ""}a space takes ${takesRuns ? "the waste's top card, or any card or run from a pile" : "only the waste's top card"}.`,
  drawing: (cards: number) =>
    `Turn ${cards === 1 ? "one card" : `${cards} cards`} at a time, and play the waste's top card.`,
  redeal: "When it is empty, turn the waste over for another pass, in the same order.",
  passes: (passes: number) => `You may go through it ${passes} times in all.`,
  endlessPasses: "You may go through it as often as you like.",
  winning:
    "The first to finish wins, and the others play on for their places. Those who do not finish are placed by their best score, then by who reached it first. With no finisher, a sole first place wins on cards, and a shared one is a draw. Alone, you win only by finishing.",
  ending:
    "It ends when everyone has finished or stopped, or time is up. After the first finish, at most 60 seconds remain. Once any racer is done, 60 seconds with no move by those still racing end the race. Stopping is final, and a dropped connection keeps your seat while the clock runs.",
  undo: "They cost time, never a place: your best score stands. A room without undo has neither, and there a board with no legal move left stops by itself.",
  tips: "Tips",
  reserveTip: [
    "Drain the reserve.",
    "Prefer its card to the waste's, and join piles to make spaces.",
  ],
  evenTip: ["Build evenly.", "A card sent up early can no longer hold one of the other colour."],
  shiftTip: [
    "Shift the stock.",
    "Each card you take from the waste changes what the next pass turns up.",
  ],
  passTip: ["Count your passes.", "On the last one, a card you bury may stay buried."],
};
