/** How an exchange is scored, in parts per million. */

import { fold, head } from "../text.js";
import { MILLION } from "./rows.js";

// The substance of a full question and a full answer, in Latin letters.
const FULL_QUESTION = 28;
const FULL_ANSWER = 40;
// A Hangul syllable or a Han character says about as much as three Latin letters.
const WIDE_LETTER = 3;
const WIDE =
  /[\u1100-\u115f\u3005-\u3229\u3251-\ua48c\ua960-\ua97c\uac00-\ud7a3\uf900-\ufad9\u{16fe0}-\u{1b2fb}\u{20000}-\u{3fffd}]/u;
const LETTER = /[\p{L}\p{M}\p{N}]/u;
// A judge reads this much of each text, so that a huge one costs no more than a long one.
const READ_CHARACTERS = 2000;

/** A host's score, rounded down; null, which never passes, unless it is a number from 0 to 1. */
export function scoreOf(quality: unknown): number | null {
  if (typeof quality !== "number" || !(quality >= 0 && quality <= 1)) return null;
  // By way of its decimal spelling, because the float nearest to 0.6 lies just under it.
  const [units, decimals = ""] = String(quality < 1 / MILLION ? 0 : quality).split(".");
  return Number(units + decimals.padEnd(6, "0").slice(0, 6));
}

/** Measures substance: letters that do not repeat what the exchange has already said. */
export function heuristicScore(message: string, response: string | null): number {
  const said = new Set<number | string>();
  const question = substance(message, said, FULL_QUESTION);
  // The answer weighs three quarters. Where the host has no answer to give, the question stands alone.
  return response === null
    ? question
    : Math.floor((question + 3 * substance(response, said, FULL_ANSWER)) / 4);
}

/** Counts each letter, mark or digit with the two before it. Spaces mean nothing, as many scripts have none. */
function substance(text: string, said: Set<number | string>, full: number): number {
  let weight = 0;
  let first = 0;
  let second = 0;
  for (const letter of fold(head(text, READ_CHARACTERS))) {
    const code = letter.codePointAt(0) ?? 0;
    const worth = ASCII_WEIGHTS[code] ?? weightOf(letter);
    if (!worth) continue;
    // Three low code points fit in one small number, which a set holds much faster than text.
    const run =
      (first | second | code) < 1024 ? (first << 20) | (second << 10) | code : `${first} ${second} ${code}`;
    const known = said.size;
    if (said.add(run).size > known) weight += worth;
    first = second;
    second = code;
  }
  return Math.floor((Math.min(weight, full) * MILLION) / full);
}

function weightOf(character: string): number {
  return !LETTER.test(character) ? 0 : WIDE.test(character) ? WIDE_LETTER : 1;
}

const ASCII_WEIGHTS = Array.from({ length: 128 }, (_, code) => weightOf(String.fromCharCode(code)));
