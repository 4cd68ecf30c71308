import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { KnownDeal } from "../protocol/index.ts";
import { cardOf } from "./cards.ts";

/** Plain HTTP has no `crypto.subtle`, and a server on a home network is plain HTTP. */
const digest = (text: string): string => bytesToHex(sha256(utf8ToBytes(text)));

const tidy = (seed: string): string => seed.trim().normalize("NFC");

export const commitmentOf = (seed: string): string => digest(tidy(seed));

/** Every card of the deal that a seed stands for. */
export function dealSeed(variant: string, seed: string): KnownDeal {
  const deck = Array.from({ length: 52 }, (_, index) => cardOf(index, Math.floor(index / 13)))
    .map((card) => digest(`${tidy(seed)}:${card}`) + card)
    .sort()
    .map((entry) => entry.slice(-2));
  const [base = ""] = deck.splice(variant === "rainbow-fan" ? 17 : 13, 1);
  return { base, reserve: deck.slice(0, 13), tableau: deck.slice(13, 17), stock: deck.slice(17) };
}
