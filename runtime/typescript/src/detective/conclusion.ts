/** What follows from the items that a player holds. The compiler did the reasoning, and this looks it up. */

import type { Ids } from "./ids.js";
import { sentence } from "./phrases.js";
import type { Rules } from "./rules.js";

export interface RuledOut<I extends Ids = Ids> {
  suspect: I["suspect"];
  evidence: I["evidence"][];
  reasoning: string[];
}

/** `remaining` are the suspects who could still have done it, in the order declared. */
export interface Conclusion<I extends Ids = Ids> {
  ruled_out: RuledOut<I>[];
  remaining: I["suspect"][];
}

/** Each suspect is ruled out by the first argument whose items are all held. */
export function conclusionFrom({ rows, titles }: Rules, held: readonly string[]): Conclusion {
  const found = new Map<string, RuledOut>();
  for (const { suspect, evidence, steps } of rows.deduction ?? []) {
    if (!found.has(suspect) && evidence.every((item) => held.includes(item))) {
      found.set(suspect, {
        suspect,
        evidence: [...evidence],
        reasoning: steps
          .flatMap((step) => rows.reasons?.[step] ?? [])
          .map((reason) => sentence(reason, titles)),
      });
    }
  }
  const remaining = rows.suspects.map((suspect) => suspect.id).filter((id) => !found.has(id));
  return { ruled_out: [...found.values()], remaining };
}
