/** Every rule of play, as pure functions of the facts that a player holds. */

import { Index } from "../collections.js";
import { occurs, type Spellings, spellings } from "../text.js";
import { Bonuses } from "./bonuses.js";
import { both, type Fact, type Facts, type Gate, holds, joined, OPEN, someOf } from "./gates.js";
import { dealingHash, rulesHash } from "./hashes.js";
import type { Titles } from "./phrases.js";
import type { Deal } from "./rolls.js";
import { type CaseRows, type Condition, type Depth, type Evidence, type Topic, titlesOf } from "./rows.js";

export interface ItemFact {
  readonly row: Evidence;
  gate: Gate;
}

export interface TopicFact {
  readonly row: Topic;
  readonly suspect: string;
  readonly keywords: readonly Spellings[];
  /** The suspect's and its own. */
  gate: Gate;
}

export class Rules {
  readonly items: Index<string, ItemFact>;
  /** By suspect, and then by the topic's id. */
  readonly topics: Index<string, Index<string, TopicFact>>;
  readonly allTopics: TopicFact[];
  readonly bonuses: Bonuses;
  readonly emergency: Fact = {};
  readonly proof: Gate;
  readonly suspectGates: Index<string, Gate>;
  readonly locationGates: Index<string, Gate>;
  readonly stock: Index<string, ItemFact[]>;
  /** The items that need no search: starting items, testimony, and what is derived. */
  readonly gifts = new Map<ItemFact, Gate>();
  readonly opening: ReadonlySet<ItemFact>;
  readonly titles: Titles;
  readonly hash: string;
  readonly dealingHash: string;

  constructor(readonly rows: CaseRows) {
    this.items = byId(rows.evidence, (row) => ({ row, gate: OPEN }));
    this.topics = byId(rows.suspects, ({ id, topics }) =>
      byId(topics, (row) => ({ row, suspect: id, keywords: row.keywords.map(spellings), gate: OPEN })),
    );
    this.allTopics = [...this.topics.values()].flatMap((topics) => [...topics.values()]);
    this.bonuses = new Bonuses(rows);
    this.proof = this.gate(rows.proof);
    this.suspectGates = byId(rows.suspects, (row) => this.gate(row.requires));
    this.locationGates = byId(rows.locations, (row) => this.gate(row.requires));
    this.stock = byId(rows.locations, () => []);
    for (const topic of this.allTopics) {
      topic.gate = both(this.suspectGates.at(topic.suspect), this.gate(topic.row.requires));
    }
    for (const item of this.items.values()) this.indexItem(item);
    this.opening = new Set(this.settle(new Set()));
    this.titles = titlesOf(rows);
    this.hash = rulesHash(rows);
    this.dealingHash = dealingHash(rows, this.hash);
  }

  private indexItem(item: ItemFact): void {
    const { requires, at, automatic, given_by: topics } = item.row;
    item.gate = this.gate(requires);
    for (const location of new Set(at)) this.stock.at(location).push(item);
    if (automatic) {
      this.gifts.set(item, item.gate);
    } else if (topics.length) {
      this.gifts.set(item, both(item.gate, this.gate({ needs: "any", evidence: [], topics, nested: [] })));
    }
  }

  private gate(condition: Condition): Gate {
    const named = new Set<Fact>(condition.evidence.map((item) => this.items.at(item)));
    for (const { suspect, topic } of condition.topics) named.add(this.topics.at(suspect).at(topic));
    const nested = condition.nested.map((inner) => this.gate(inner));
    return condition.needs === "all"
      ? joined(true, named, nested)
      : someOf(condition.at_least ?? 1, named, nested);
  }

  /** Adds to the facts every gift whose gate holds or comes to hold, and returns those. */
  settle(facts: Set<Fact>): ItemFact[] {
    const given: ItemFact[] = [];
    for (let before = -1; before !== given.length; ) {
      before = given.length;
      for (const [item, gate] of this.gifts) {
        if (!facts.has(item) && holds(gate, facts)) {
          facts.add(item);
          given.push(item);
        }
      }
    }
    return given;
  }

  /** The ids of the suspect's topics with a keyword in the exchange. They are the same in every language. */
  mentioned(suspect: string, message: string, response: string): string[] {
    const said = (response && this.rows.keywords_in !== "message" ? [message, response] : [message]).map(
      spellings,
    );
    return this.topicsOf(suspect, ({ keywords }) =>
      keywords.some((keyword) => said.some((text) => occurs(keyword, text))),
    ).map((topic) => topic.row.id);
  }

  /** The suspect's topics that these items fire. */
  refuted(suspect: string, presented: readonly string[]): TopicFact[] {
    return this.topicsOf(suspect, ({ row }) =>
      (row.contradicted_by ?? []).some((items) => items.every((item) => presented.includes(item))),
    );
  }

  /** In the order declared. */
  topicsOf(suspect: string, isWanted: (topic: TopicFact) => boolean): TopicFact[] {
    return [...this.topics.at(suspect).values()].filter(isWanted);
  }

  /** Those of the topics that an exchange of this quality is good enough for. */
  earned(suspect: string, mentioned: readonly string[], score: number | null): TopicFact[] {
    const passes = score !== null && score >= this.rows.quality_threshold;
    return this.topicsOf(suspect, ({ row }) => mentioned.includes(row.id) && (passes || !row.needs_quality));
  }

  /** Those of the topics that pay now: unpaid, open, and the first declared if there is a limit. */
  paying(earned: TopicFact[], facts: Facts): TopicFact[] {
    const open = earned.filter((topic) => !facts.has(topic) && holds(topic.gate, facts));
    return open.slice(0, this.rows.topics_per_exchange ?? open.length);
  }

  /** The balance after earning. What does not fit under the cap is lost. */
  credited(ap: number, amount: number): number {
    return Math.min(this.rows.ap.maximum, ap + amount);
  }

  get emergencyNeedsZero(): boolean {
    return this.rows.ap.emergency_when === "empty";
  }

  /** Whether a search that cannot be paid for brings the emergency AP. */
  grantsEmergency(facts: Facts, ap: number): boolean {
    return this.rows.ap.emergency > 0 && !facts.has(this.emergency) && !(ap && this.emergencyNeedsZero);
  }

  finds(location: string, depth: Depth, deal: Deal, facts: Facts): ItemFact[] {
    return this.stock
      .at(location)
      .filter((item) => !facts.has(item) && holds(item.gate, facts) && deal.has(item.row, depth));
  }
}

function byId<Row extends { id: string }, T>(
  rows: readonly Row[],
  valueFor: (row: Row) => T,
): Index<string, T> {
  return new Index(rows.map((row) => [row.id, valueFor(row)]));
}
