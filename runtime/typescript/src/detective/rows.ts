/** The data of a compiled case, as it is stored. Chances and scores are in parts per million. */

import type { Expression } from "../expression.js";
import type { JsonObject } from "../json.js";
import type { Phrase, Titles } from "./phrases.js";

export const MILLION = 1_000_000;
export const MOST_PRESENTED = 3;

export const DEPTHS = ["quick", "thorough", "exhaustive"] as const;
export type Depth = (typeof DEPTHS)[number];
export type ByDepth = Record<Depth, number>;

export interface TopicId {
  suspect: string;
  topic: string;
}

/** All or any of: items held, topics paid, nested conditions. `any` needs `at_least` so many, or one. */
export interface Condition {
  needs: "all" | "any";
  evidence: string[];
  topics: TopicId[];
  nested: Condition[];
  at_least?: number;
}

export interface ActionPoints {
  initial: number;
  maximum: number;
  emergency: number;
  cost: ByDepth;
  emergency_when?: "short" | "empty";
}

interface Row {
  id: string;
  title: string;
  description: string;
  meta: JsonObject;
}

/** A topic that `refutes` another fires when all the items of one set of `contradicted_by` are presented. */
export interface Topic extends Row {
  category: string;
  keywords: string[];
  reply: string;
  reward: number;
  needs_quality: boolean;
  requires: Condition;
  statement?: Phrase[];
  refutes?: string;
  contradicted_by?: string[][];
}

export interface Suspect extends Row {
  emoji: string;
  topics: Topic[];
  requires: Condition;
}

export interface Bonus extends Row {
  type: string;
  when: Expression;
  reward: number;
  per?: "game" | "suspect";
}

export interface Walk {
  to: string;
  minutes: number;
}

export interface Location extends Row {
  emoji: string;
  requires: Condition;
  walks?: Walk[];
}

/** Once `requires` holds, an item is found `at` a location, is `given_by` a topic, or is `automatic`. */
export interface Evidence extends Row {
  emoji: string;
  type: string;
  significance: string;
  hint: string;
  importance: 1 | 2 | 3;
  implicates: string[];
  clears: string[];
  chance: ByDepth;
  at: string[];
  given_by: TopicId[];
  automatic: boolean;
  requires: Condition;
  shows?: Phrase[];
}

/** These items rule the suspect out. Each step is a place in `reasons`. */
export interface Argument {
  suspect: string;
  evidence: string[];
  steps: number[];
}

/** Goes on to the number `found` if the item's roll is under its chance at this depth, or else to `missed`. */
export interface RollTest {
  item: string;
  depth: Depth;
  found: number;
  missed: number;
}

/** From `start`: the number 0 means that a deal cannot be won, 1 that it can, and 2 is the first test. */
export interface FairDeals {
  start: number;
  tests: RollTest[];
}

/** A case's words in one language. `texts` have keys such as `title` and `topic.ines.alibi.reply`. */
export interface Translation {
  language: string;
  texts: Record<string, string>;
  keywords: Record<string, string[]>;
  when: Record<string, Expression>;
  templates: Record<string, string>;
}

export interface CaseRows extends Row {
  victim: string;
  culprit: string;
  proof: Condition;
  deal: "raw" | "fair";
  ap: ActionPoints;
  quality_threshold: number;
  topics_per_exchange: number | null;
  suspects: Suspect[];
  bonuses: Bonus[];
  locations: Location[];
  evidence: Evidence[];
  deduction?: Argument[];
  rolls?: "once" | "each_search";
  keywords_in?: "both" | "message";
  bonuses_per_exchange?: number;
  fair_deals?: FairDeals;
  reasons?: Phrase[];
  partly_deduced?: string[];
  language?: string;
  translations?: Translation[];
}

export function canFire(topic: Topic): boolean {
  return topic.keywords.length > 0 || topic.contradicted_by !== undefined;
}

export function topicName({ suspect, topic }: TopicId): string {
  return `${suspect}.${topic}`;
}

export function titlesOf(rows: CaseRows): Titles {
  const byId = (named: Row[]) => new Map(named.map((row) => [row.id, row.title]));
  const titles = {
    suspect: byId(rows.suspects),
    location: byId(rows.locations),
    evidence: byId(rows.evidence),
  };
  return ({ kind, id }) => titles[kind].get(id);
}
