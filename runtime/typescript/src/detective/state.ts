/** One player's way through one deal, moved by ids alone. Live play and replay both go through here. */

import { sum } from "../collections.js";
import { Refused } from "../errors.js";
import { unlessEmpty } from "../shapes.js";
import { sorted } from "../text.js";
import { type Fact, type Gate, holds } from "./gates.js";
import type * as records from "./records.js";
import { Deal } from "./rolls.js";
import { DEPTHS, type Depth, MOST_PRESENTED, type TopicId } from "./rows.js";
import type { ItemFact, Rules, TopicFact } from "./rules.js";

type Source = Omit<records.Acquisition, "amount" | "forfeited">;

export function itemIds(items: Iterable<ItemFact>): string[] {
  return sorted([...items].map((item) => item.row.id));
}

export class Progress {
  readonly facts: Set<Fact>;
  ap: number;
  total: number;
  spent = 0;
  outcome: records.Outcome | null = null;
  readonly evidence: string[];
  readonly searches = new Map<string, number>();
  readonly acquisitions: records.Acquisition[] = [];
  readonly spendings: records.Spending[] = [];
  readonly actions: records.Action[] = [];
  private readonly deal: Deal;

  constructor(
    readonly rules: Rules,
    private readonly seed: number,
    dealNumber: number,
  ) {
    this.deal = new Deal(seed, dealNumber);
    this.facts = new Set(rules.opening);
    this.ap = this.total = rules.rows.ap.initial;
    this.evidence = itemIds(rules.opening);
  }

  checkCanAsk(suspect: string): void {
    if (!holds(this.gateOf("suspect", suspect), this.facts)) {
      throw this.refusal("locked", `\`${suspect}\` cannot be questioned yet`);
    }
  }

  /** An exchange that mentioned some topics, and earned some unclaimed bonuses. */
  ask(
    suspect: string,
    mentioned: string[],
    score: number | null,
    bonuses: string[],
    time: unknown,
  ): records.AskAction {
    this.checkCanAsk(suspect);
    const topics = this.pay(suspect, this.rules.earned(suspect, mentioned, score), time);
    for (const bonus of bonuses) {
      const fact = this.rules.bonuses.facts.at(suspect).at(bonus);
      this.earn([fact], fact.row.reward, { source: "bonus", suspect, topics: [], bonus, time });
    }
    const [bonus, found, more] = [
      bonuses[0] ?? null,
      this.collect([]),
      unlessEmpty("more_bonuses", bonuses.slice(1)),
    ];
    return this.log({ do: "ask", suspect, score, topics, bonus, found, ap: this.ap, time, ...more });
  }

  present(suspect: string, items: readonly string[], time: unknown): records.PresentAction {
    this.checkCanAsk(suspect);
    const evidence = sorted(new Set(items));
    if (evidence.length < 1 || evidence.length > MOST_PRESENTED) {
      throw new Refused("bad_message", `present from 1 to ${MOST_PRESENTED} items, not ${evidence.length}`);
    }
    for (const item of evidence) {
      // An unknown item gets the same answer, so that a player cannot learn which items exist.
      if (!this.evidence.includes(item))
        throw this.refusal("not_held", `you hold no item called \`${item}\``);
    }
    const topics = this.pay(suspect, this.rules.refuted(suspect, evidence), time);
    return this.log({ do: "present", suspect, topics, found: this.collect([]), ap: this.ap, time, evidence });
  }

  search(location: string, depth: Depth, time: unknown): records.SearchAction {
    const { rules } = this;
    const gate = this.gateOf("location", location);
    if (!DEPTHS.includes(depth))
      throw new Refused("bad_message", `the depth must be one of ${DEPTHS.join(", ")}`);
    if (!holds(gate, this.facts)) throw this.refusal("locked", `\`${location}\` cannot be searched yet`);
    const cost = rules.rows.ap.cost[depth];
    const emergency = cost > this.ap;
    let found: string[] = [];
    if (!emergency) {
      const number = (this.searches.get(location) ?? 0) + 1;
      this.searches.set(location, number);
      const deal =
        rules.rows.rolls === "each_search" ? new Deal(this.seed, 0, [location, number]) : this.deal;
      found = this.collect(rules.finds(location, depth, deal, this.facts));
      this.ap -= cost;
      this.spent += cost;
      this.spendings.push({ amount: cost, location, depth, evidence_found: found.length, time });
    } else if (rules.grantsEmergency(this.facts, this.ap)) {
      const source: Source = { source: "emergency", suspect: null, topics: [], bonus: null, time };
      this.earn([rules.emergency], rules.rows.ap.emergency, source);
    } else {
      throw this.refusal("insufficient", `this search costs ${cost} AP, and you have ${this.ap}`);
    }
    return this.log({ do: "search", location, depth, emergency, found, ap: this.ap, time });
  }

  accuse(suspect: string, time: unknown): records.AccuseAction {
    this.gateOf("suspect", suspect);
    const { rows, proof } = this.rules;
    this.outcome = suspect !== rows.culprit ? "wrong" : holds(proof, this.facts) ? "solved" : "guessed";
    return this.log({ do: "accuse", suspect, outcome: this.outcome, time });
  }

  /** It shares its lists with the game. */
  state(): records.State {
    const { acquisitions } = this;
    const topics: TopicId[] = [];
    const bonuses: string[] = [];
    for (const entry of acquisitions) {
      for (const topic of entry.topics) topics.push({ suspect: `${entry.suspect}`, topic });
      if (entry.bonus !== null) bonuses.push(entry.bonus);
    }
    return {
      initial: this.rules.rows.ap.initial,
      current: this.ap,
      total: this.total,
      spent: this.spent,
      acquisitions,
      spendings: this.spendings,
      topics,
      bonuses,
      emergency_used: this.facts.has(this.rules.emergency),
      evidence: this.evidence,
      searches: Object.fromEntries(this.searches),
      outcome: this.outcome,
    };
  }

  private refusal(code: string, detail: string): Refused {
    return new Refused(code, detail, { ap: this.ap });
  }

  /** Refuses an unknown name, and any once the game has ended. */
  private gateOf(kind: "suspect" | "location", name: string): Gate {
    if (this.outcome) throw new Refused("game_over", "the accusation has been made, and the case is closed");
    const gates = kind === "suspect" ? this.rules.suspectGates : this.rules.locationGates;
    const gate = gates.get(name);
    if (gate) return gate;
    const listed = [...gates.keys()].join(", ") || "none";
    throw new Refused(`unknown_${kind}`, `there is no ${kind} called \`${name}\`; the case has ${listed}`);
  }

  private log<T extends records.Action>(action: T): T {
    this.actions.push(action);
    return action;
  }

  /** Pays those of the suspect's topics that can pay now, and names them. */
  private pay(suspect: string, earned: TopicFact[], time: unknown): string[] {
    const paid = this.rules.paying(earned, this.facts);
    const topics = sorted(paid.map((topic) => topic.row.id));
    if (paid.length) {
      const reward = sum(paid, (topic) => topic.row.reward);
      this.earn(paid, reward, { source: "interrogation", suspect, topics, bonus: null, time });
    }
    return topics;
  }

  private earn(facts: Fact[], reward: number, source: Source): void {
    const amount = this.rules.credited(this.ap, reward) - this.ap;
    for (const fact of facts) this.facts.add(fact);
    this.ap += amount;
    this.total += amount;
    this.acquisitions.push({ amount, forfeited: reward - amount, ...source });
  }

  private collect(found: ItemFact[]): string[] {
    for (const item of found) this.facts.add(item);
    const items = itemIds([...found, ...this.rules.settle(this.facts)]);
    this.evidence.push(...items);
    return items;
  }
}
