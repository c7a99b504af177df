/** Conditions over facts. A fact is an item held, a topic paid, a bonus claimed, or the emergency AP taken. */

import { sum } from "../collections.js";

/** A fact is the object that stands for it in the rules, so a case may have any number of them. */
export type Fact = object;
export type Facts = ReadonlySet<Fact>;

/** It needs all of its facts and nested gates, or else `atLeast` so many of them. */
export interface Gate {
  readonly needsAll: boolean;
  readonly facts: readonly Fact[];
  readonly nested: readonly Gate[];
  readonly atLeast: number;
}

export const OPEN: Gate = { needsAll: true, facts: [], nested: [], atLeast: 1 };
export const SHUT: Gate = { needsAll: false, facts: [], nested: [], atLeast: 1 };

export function holds(gate: Gate, facts: Facts): boolean {
  if (gate === OPEN) return true;
  const met =
    sum(gate.facts, (fact) => Number(facts.has(fact))) +
    sum(gate.nested, (inner) => Number(holds(inner, facts)));
  return met >= (gate.needsAll ? gate.facts.length + gate.nested.length : gate.atLeast);
}

/** All or any of some facts and gates, with needless nesting taken out. A gate of nothing is OPEN or SHUT. */
export function joined(needsAll: boolean, named: Iterable<Fact>, gates: readonly Gate[]): Gate {
  const facts = new Set(named);
  const nested: Gate[] = [];
  for (const gate of gates) {
    if (
      (gate.needsAll === needsAll && gate.atLeast === 1) ||
      (gate.facts.length === 1 && !gate.nested.length)
    ) {
      for (const fact of gate.facts) facts.add(fact);
      nested.push(...gate.nested);
    } else if (gate === OPEN || gate === SHUT) {
      return gate;
    } else {
      nested.push(gate);
    }
  }
  if (!facts.size && nested.length <= 1) return nested[0] ?? (needsAll ? OPEN : SHUT);
  return { needsAll, facts: [...facts], nested, atLeast: 1 };
}

/** At least so many of some facts and gates. */
export function someOf(count: number, facts: Facts, gates: readonly Gate[]): Gate {
  const atLeast = count - gates.filter((gate) => gate === OPEN).length;
  const nested = gates.filter((gate) => gate !== OPEN && gate !== SHUT);
  const size = facts.size + nested.length;
  if (atLeast <= 0) return OPEN;
  if (atLeast > size) return SHUT;
  if (atLeast === 1 || atLeast === size) return joined(atLeast > 1, facts, nested);
  return { needsAll: false, facts: [...facts], nested, atLeast };
}

export function both(first: Gate, second: Gate): Gate {
  return first === OPEN ? second : second === OPEN ? first : joined(true, [], [first, second]);
}
