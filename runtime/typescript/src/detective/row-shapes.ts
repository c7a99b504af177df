/** How each row is read. Fields stand in Python's order, so that both name the same first fault. */

import { EXPRESSION } from "../expression.js";
import {
  anything,
  flag,
  list,
  mapping,
  oneOf,
  orNull,
  record,
  type Shape,
  since,
  text,
  texts,
  whole,
} from "../shapes.js";
import { PHRASE } from "./phrases.js";
import type * as rows from "./rows.js";
import { DEPTHS } from "./rows.js";

export const DEPTH = oneOf(...DEPTHS);
export const TOPIC_ID = record<rows.TopicId>({ suspect: text, topic: text });

const described = { id: text, title: text, description: text };
const meta = mapping(anything);
const phrases = since(list(PHRASE), []);
const BY_DEPTH = record<rows.ByDepth>({ quick: whole, thorough: whole, exhaustive: whole });

const CONDITION: Shape<rows.Condition> = record<rows.Condition>({
  needs: oneOf("all", "any"),
  evidence: texts,
  topics: list(TOPIC_ID),
  nested: list((value) => CONDITION(value)),
  at_least: since(whole, 1),
});

const ACTION_POINTS = record<rows.ActionPoints>({
  initial: whole,
  maximum: whole,
  emergency: whole,
  cost: BY_DEPTH,
  emergency_when: since(oneOf("short", "empty"), "short"),
});

const TOPIC = record<rows.Topic>({
  ...described,
  category: text,
  keywords: texts,
  reply: text,
  reward: whole,
  needs_quality: flag,
  requires: CONDITION,
  meta,
  statement: phrases,
  refutes: since(orNull(text), null),
  contradicted_by: since(list(texts), []),
});

const SUSPECT = record<rows.Suspect>({
  ...described,
  emoji: text,
  topics: list(TOPIC),
  requires: CONDITION,
  meta,
});

const BONUS = record<rows.Bonus>({
  ...described,
  type: text,
  when: EXPRESSION,
  reward: whole,
  meta,
  per: since(oneOf("game", "suspect"), "game"),
});

const LOCATION = record<rows.Location>({
  ...described,
  emoji: text,
  requires: CONDITION,
  meta,
  walks: since(list(record<rows.Walk>({ to: text, minutes: whole })), []),
});

const EVIDENCE = record<rows.Evidence>({
  ...described,
  emoji: text,
  type: text,
  significance: text,
  hint: text,
  importance: oneOf(1, 2, 3),
  implicates: texts,
  clears: texts,
  chance: BY_DEPTH,
  at: texts,
  given_by: list(TOPIC_ID),
  automatic: flag,
  requires: CONDITION,
  meta,
  shows: phrases,
});

const ARGUMENT = record<rows.Argument>({ suspect: text, evidence: texts, steps: list(whole) });
const ROLL_TEST = record<rows.RollTest>({ item: text, depth: DEPTH, found: whole, missed: whole });

const TRANSLATION = record<rows.Translation>({
  language: text,
  texts: mapping(text),
  keywords: mapping(texts),
  when: mapping(EXPRESSION),
  templates: mapping(text),
});

export const CASE_ROWS = record<rows.CaseRows>({
  id: text,
  title: text,
  meta,
  description: text,
  victim: text,
  culprit: text,
  proof: CONDITION,
  deal: oneOf("raw", "fair"),
  ap: ACTION_POINTS,
  quality_threshold: whole,
  topics_per_exchange: orNull(whole),
  suspects: list(SUSPECT),
  bonuses: list(BONUS),
  locations: list(LOCATION),
  evidence: list(EVIDENCE),
  deduction: since(list(ARGUMENT), []),
  rolls: since(oneOf("once", "each_search"), "once"),
  keywords_in: since(oneOf("both", "message"), "both"),
  bonuses_per_exchange: since(whole, 1),
  fair_deals: since(orNull(record<rows.FairDeals>({ start: whole, tests: list(ROLL_TEST) })), null),
  reasons: phrases,
  partly_deduced: since(texts, []),
  language: since(text, ""),
  translations: since(list(TRANSLATION), []),
});
