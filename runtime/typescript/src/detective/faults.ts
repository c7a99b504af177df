/** What the rules take for granted about a case, checked when tables are loaded. */

import { counted } from "../collections.js";
import { usesKnownOperations } from "../expression.js";
import { isBlank } from "../text.js";
import { languageFaults } from "./languages.js";
import { type Title, titlesIn } from "./phrases.js";
import { type ByDepth, type CaseRows, type Condition, MILLION, MOST_PRESENTED, topicName } from "./rows.js";

type Faults = Generator<string>;

export function* faultsOf(rows: CaseRows): Faults {
  const ids = idsOf(rows);
  for (const [kind, names] of Object.entries(ids)) {
    for (const [name, count] of counted(names)) if (count > 1) yield `${kind} \`${name}\` is declared twice`;
  }
  const known = new Map(Object.entries(ids).map(([kind, names]) => [kind, new Set(names)]));
  const unknown = (kind: string, used: string[]) =>
    used
      .filter((name) => !known.get(kind)?.has(name))
      .map((name) => `there is no ${kind} called \`${name}\``);
  for (const [kind, used] of references(rows)) yield* unknown(kind, used);
  for (const { kind, id } of namedInReasoning(rows)) yield* unknown(kind, [id]);
  if (rows.deduction?.some(({ steps }) => steps.some((step) => !rows.reasons?.[step]))) {
    yield "an argument has a step that is not among the reasons";
  }
  yield* numbersOutOfRange(rows);
  if (rows.deal === "fair" && rows.rolls === "each_search") {
    yield "a case that rolls for each search has no deal, so it cannot be `fair`";
  }
  if (rows.fair_deals) {
    const { start, tests } = rows.fair_deals;
    yield* unknown(
      "evidence",
      tests.map((test) => test.item),
    );
    const steps = [...tests.map(({ found, missed }) => [found, missed]), [start]];
    if (!steps.every((ends, place) => ends.every((to) => to >= 0 && to < place + 2))) {
      yield "each test of `fair_deals` must lead to an earlier one, or to 0 or 1";
    }
  }
  yield* languageFaults(rows);
  yield* wrongTopics(rows);
  for (const bonus of rows.bonuses) {
    if (!usesKnownOperations(bonus.when)) yield `bonus \`${bonus.id}\` uses an unknown operation`;
  }
}

function idsOf({ suspects, bonuses, locations, evidence }: CaseRows): Record<string, string[]> {
  const id = (row: { id: string }) => row.id;
  return {
    suspect: suspects.map(id),
    topic: suspects.flatMap((row) =>
      row.topics.map((topic) => topicName({ suspect: row.id, topic: topic.id })),
    ),
    bonus: bonuses.map(id),
    location: locations.map(id),
    evidence: evidence.map(id),
  };
}

function conditions({ proof, suspects, locations, evidence }: CaseRows): Condition[] {
  const walk = (condition: Condition): Condition[] => [condition, ...condition.nested.flatMap(walk)];
  const gated = [...suspects, ...suspects.flatMap((suspect) => suspect.topics), ...locations, ...evidence];
  return [proof, ...gated.map((row) => row.requires)].flatMap(walk);
}

function* references(rows: CaseRows): Generator<[kind: string, ids: string[]]> {
  yield ["suspect", [rows.culprit]];
  for (const item of rows.evidence) {
    yield ["suspect", [...item.implicates, ...item.clears]];
    yield ["location", item.at];
    yield ["topic", item.given_by.map(topicName)];
  }
  for (const condition of conditions(rows)) {
    yield ["evidence", condition.evidence];
    yield ["topic", condition.topics.map(topicName)];
  }
}

function namedInReasoning({
  suspects,
  locations,
  evidence,
  deduction = [],
  reasons = [],
}: CaseRows): Title[] {
  const topics = suspects.flatMap((suspect) => suspect.topics);
  const items = [
    ...topics.map((row) => row.contradicted_by ?? []),
    deduction.map((row) => row.evidence),
  ].flat(2);
  const phrases = [
    ...topics.flatMap((topic) => topic.statement ?? []),
    ...evidence.flatMap((item) => item.shows ?? []),
    ...reasons,
  ];
  return [
    ...deduction.map((argument): Title => ({ kind: "suspect", id: argument.suspect })),
    ...locations
      .flatMap((place) => place.walks ?? [])
      .map((walk): Title => ({ kind: "location", id: walk.to })),
    ...items.map((id): Title => ({ kind: "evidence", id })),
    ...phrases.flatMap(titlesIn),
  ];
}

function rises({ quick, thorough, exhaustive }: ByDepth): boolean {
  return 0 <= quick && quick <= thorough && thorough <= exhaustive;
}

function* numbersOutOfRange(rows: CaseRows): Faults {
  const { ap, quality_threshold: threshold } = rows;
  const earners = [...rows.suspects.flatMap((suspect) => suspect.topics), ...rows.bonuses];
  if (ap.initial < 0 || ap.initial > ap.maximum) yield "the initial AP must lie between 0 and the maximum";
  if (ap.emergency < 0 || earners.some((row) => row.reward < 0))
    yield "rewards and emergency AP cannot be negative";
  if (!rises(ap.cost)) yield "costs cannot be negative or fall with depth";
  if (threshold < 0 || threshold > MILLION) yield "the quality threshold must lie between 0 and 1";
  if ((rows.topics_per_exchange ?? 1) < 1) yield "an exchange must be able to pay at least one topic";
  if ((rows.bonuses_per_exchange ?? 1) < 1) yield "an exchange must be able to pay at least one bonus";
  if (conditions(rows).some(({ needs, at_least = 1 }) => at_least < 1 || (needs === "all" && at_least > 1))) {
    yield "`at_least` must be 1 or more, and belongs to a condition that needs `any`";
  }
  for (const { id, chance } of rows.evidence) {
    if (!rises(chance) || chance.exhaustive > MILLION) {
      yield `the chances of \`${id}\` must lie between 0 and 1, and cannot fall with depth`;
    }
  }
}

function* wrongTopics(rows: CaseRows): Faults {
  for (const suspect of rows.suspects) {
    for (const { id, keywords, refutes, contradicted_by: sets } of suspect.topics) {
      const topic = `topic \`${suspect.id}.${id}\``;
      if (keywords.some(isBlank)) yield `${topic} has a blank keyword`;
      if (refutes === undefined && sets) yield `${topic} has \`contradicted_by\`, but refutes nothing`;
      if (refutes !== undefined && keywords.length)
        yield `${topic} refutes another, so it cannot have keywords`;
      if (sets?.some((items) => items.length < 1 || items.length > MOST_PRESENTED)) {
        yield `${topic} needs a set of items that cannot be presented`;
      }
    }
  }
}
