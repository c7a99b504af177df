/** What a player can reach with unlimited AP, and a simple proof that a case has enough. */

import { sum } from "../collections.js";
import { occurs } from "../text.js";
import { both, type Fact, type Facts, type Gate, holds, OPEN } from "./gates.js";
import type { Deal } from "./rolls.js";
import { canFire, DEPTHS, type Depth } from "./rows.js";
import type { ItemFact, Rules, TopicFact } from "./rules.js";

/** A fact can be had once the gate holds: by finding an item in a location, or else for nothing. */
interface Way {
  fact: Fact;
  gate: Gate;
  search?: { location: string; item: ItemFact };
}

export function usableDepths({ rows: { ap } }: Rules): Depth[] {
  return DEPTHS.filter((depth) => ap.cost[depth] <= ap.maximum);
}

/** No gate names a bonus, so bonuses lead nowhere and are left out. */
function waysToFacts(rules: Rules): Way[] {
  const topics = rules.allTopics.filter(({ row }) => canFire(row));
  return [
    ...topics.map((topic) => ({ fact: topic, gate: topic.gate })),
    ...[...rules.gifts].map(([fact, gate]) => ({ fact, gate })),
    ...[...rules.stock].flatMap(([location, items]) =>
      items.map((item) => ({
        fact: item,
        gate: both(rules.locationGates.at(location), item.gate),
        search: { location, item },
      })),
    ),
  ];
}

/** Every fact that would bring the gate nearer to holding. */
function missing(gate: Gate, facts: Facts): Fact[] {
  if (holds(gate, facts)) return [];
  return [
    ...gate.facts.filter((fact) => !facts.has(fact)),
    ...gate.nested.flatMap((inner) => missing(inner, facts)),
  ];
}

/** The facts that some gates could need, apart from those held at the start, and the ways to them. */
export function waysTo(rules: Rules, gates: Gate[]): { needed: Facts; ways: Way[] } {
  const all = waysToFacts(rules);
  const needed = new Set(gates.flatMap((gate) => missing(gate, rules.opening)));
  // The loop also visits what it adds.
  for (const fact of needed) {
    for (const way of all.filter((way) => way.fact === fact)) {
      for (const earlier of missing(way.gate, rules.opening)) needed.add(earlier);
    }
  }
  return { needed, ways: all.filter((way) => needed.has(way.fact)) };
}

export class Reach {
  /** If so, every deal that is within reach can be won. Tables rely on this test, so it must never change. */
  readonly hasApToSpare: boolean;
  private readonly deepest: Depth | undefined;
  private readonly needed: Facts;
  private readonly ways: Way[];

  constructor(private readonly rules: Rules) {
    this.deepest = usableDepths(rules).at(-1);
    ({ needed: this.needed, ways: this.ways } = waysTo(rules, [rules.proof]));
    this.hasApToSpare = this.canPayForAll();
  }

  includesProof(deal: Deal): boolean {
    const { deepest, rules } = this;
    const ways = this.ways.filter(({ search }) => !search || (deepest && deal.has(search.item.row, deepest)));
    const facts = new Set<Fact>(rules.opening);
    for (let before = -1; before !== facts.size; ) {
      before = facts.size;
      for (const way of ways) if (!facts.has(way.fact) && holds(way.gate, facts)) facts.add(way.fact);
    }
    return holds(rules.proof, facts);
  }

  private canPayForAll(): boolean {
    const highestCost = this.deepest ? this.rules.rows.ap.cost[this.deepest] : 0;
    // The items of a location that have no gate of their own come with one search.
    const searches = this.ways.flatMap(({ search }) =>
      search
        ? [JSON.stringify([search.location, search.item.gate === OPEN ? null : search.item.row.id])]
        : [],
    );
    return this.sureFunds(highestCost) >= new Set(searches).size * highestCost;
  }

  /** AP that can be spent on any searches in any deal, whatever the cap forfeits. Some topics are left out. */
  private sureFunds(highestCost: number): number {
    const { rules } = this;
    const { initial, maximum, emergency } = rules.rows.ap;
    // Asked only when the next search is unaffordable, a topic finds at least this much room under the cap.
    const room = maximum - highestCost + 1;
    const spare = rules.allTopics.filter(
      (topic) =>
        topic.keywords.length && topic.gate === OPEN && !this.needed.has(topic) && !overlaps(rules, topic),
    );
    const rewards = [...spare.map((topic) => topic.row.reward), rules.emergencyNeedsZero ? 0 : emergency];
    return initial + sum(rewards, (reward) => Math.min(reward, room));
  }
}

/** Whether one keyword mentions it together with another topic. */
function overlaps(rules: Rules, topic: TopicFact): boolean {
  const others = rules.topicsOf(topic.suspect, (other) => other !== topic).flatMap((other) => other.keywords);
  return topic.keywords.some((own) => others.some((other) => occurs(own, other) || occurs(other, own)));
}
