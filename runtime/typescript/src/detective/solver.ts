/** Whether a deal can be won, for tables that do not say. It tries every order of moves that could matter. */

import { sum } from "../collections.js";
import { Refused } from "../errors.js";
import { type Fact, type Facts, type Gate, holds, OPEN } from "./gates.js";
import { usableDepths, waysTo } from "./reach.js";
import type { Deal } from "./rolls.js";
import { MILLION } from "./rows.js";
import type { Rules, TopicFact } from "./rules.js";

const STATES_PER_GAME = 200_000;

interface Move {
  gained: Fact[];
  /** The reward, or minus the cost. */
  ap: number;
}

/** AP that open nothing. They are best taken only when a search cannot be paid for. */
interface Spare {
  fact: Fact;
  gate: Gate;
  reward: number;
}

/** It knows the rules of version 1, whose tables never hold fair deals. */
export function canBeSolved(rules: Rules): boolean {
  return !rules.emergencyNeedsZero && !rules.allTopics.some((topic) => topic.row.contradicted_by);
}

export class Solver {
  private statesLeft = STATES_PER_GAME;
  private readonly useful: Facts;
  /** The sets of topics that one exchange can earn. */
  private readonly questions: TopicFact[][] = [];
  private readonly spares: Spare[];
  private readonly tracked: Fact[];

  constructor(private readonly rules: Rules) {
    this.useful = waysTo(rules, [rules.proof, ...rules.allTopics.map((topic) => topic.gate)]).needed;
    this.spares = [{ fact: rules.emergency, gate: OPEN, reward: rules.rows.ap.emergency }];
    for (const suspect of rules.topics.keys()) this.addQuestions(suspect);
    this.tracked = [...new Set([...this.useful, ...rules.allTopics, rules.emergency])];
  }

  /** Past its budget it refuses. To skip the deal would make a seed's game depend on the solver's skill. */
  canWin(deal: Deal): boolean {
    const { rules } = this;
    const richest = new Map<string, number>();
    const pending = [{ facts: new Set<Fact>(rules.opening), ap: rules.rows.ap.initial }];
    for (let state = pending.pop(); state; state = pending.pop()) {
      const { facts, ap } = state;
      rules.settle(facts);
      if (holds(rules.proof, facts)) return true;
      const key = this.tracked.map((fact) => Number(facts.has(fact))).join("");
      if ((richest.get(key) ?? -1) >= ap) continue;
      richest.set(key, ap);
      this.spend(1);
      for (const move of this.moves(deal, facts, ap)) {
        pending.push({ facts: new Set([...facts, ...move.gained]), ap: rules.credited(ap, move.ap) });
      }
    }
    return false;
  }

  /** The likeliest to win come last, and so are tried first. */
  private moves(deal: Deal, facts: Facts, ap: number): Move[] {
    const searches = this.searches(deal, facts);
    const affordable = searches.filter((search) => -search.ap <= ap);
    // Spares of one reward are all alike, so one stands for them.
    const spares = new Map<number, Move>();
    for (const { fact, gate, reward } of affordable.length < searches.length ? this.spares : []) {
      if (reward && !facts.has(fact) && holds(gate, facts))
        spares.set(reward, { gained: [fact], ap: reward });
    }
    const answers = this.questions
      .map((earned) => this.rules.paying(earned, facts))
      .filter((paid) => paid.length)
      .map((paid) => ({ gained: paid, ap: sum(paid, (topic) => topic.row.reward) }));
    return [...spares.values(), ...answers, ...affordable];
  }

  /** Those that find something useful, and more than a shallower one would. */
  private searches(deal: Deal, facts: Facts): Move[] {
    const { rules } = this;
    return [...rules.locationGates].flatMap(([location, gate]) => {
      let most = 0;
      return (holds(gate, facts) ? usableDepths(rules) : []).flatMap((depth) => {
        const gained = rules.finds(location, depth, deal, facts).filter((item) => this.useful.has(item));
        if (gained.length <= most) return [];
        most = gained.length;
        return { gained, ap: -rules.rows.ap.cost[depth] };
      });
    });
  }

  private addQuestions(suspect: string): void {
    const { rules } = this;
    const topics = rules.topicsOf(suspect, (topic) => topic.keywords.length > 0);
    const mentions = topics.flatMap(({ row }) =>
      row.keywords.map((word) => rules.mentioned(suspect, word, "")),
    );
    if (topics.every(({ row }) => mentions.some((ids) => ids.length === 1 && ids[0] === row.id))) {
      for (const topic of topics) {
        if (this.useful.has(topic)) this.questions.push([topic]);
        else this.spares.push({ fact: topic, gate: topic.gate, reward: topic.row.reward });
      }
      return;
    }
    // Some topics cannot be raised alone, so any mixture of keywords, asked well or badly, may be the best.
    const mixtures = new Map<string, string[]>([["[]", []]]);
    for (const ids of mentions) {
      this.spend(mixtures.size);
      for (const others of [...mixtures.values()]) {
        const mixture = [...new Set([...others, ...ids])].sort();
        mixtures.set(JSON.stringify(mixture), mixture);
      }
    }
    for (const ids of mixtures.values()) {
      this.questions.push(rules.earned(suspect, ids, null), rules.earned(suspect, ids, MILLION));
    }
  }

  private spend(states: number): void {
    this.statesLeft -= states;
    if (this.statesLeft < 0) throw cannotDeal(this.rules);
  }
}

export function cannotDeal({ rows }: Rules): Refused {
  return new Refused(
    "no_fair_deal",
    `the tables do not say which deals of \`${rows.id}\` are fair, and this runtime cannot work it out: ` +
      "compile it again, or give it more AP",
  );
}
