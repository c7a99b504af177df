/** Stands in for the host's language model, as the terminal does: suspects answer from their topics' `reply`. */

import { type Facts, holds } from "../src/detective/gates.js";
import { heuristicScore, scoreOf } from "../src/detective/judge.js";
import { canFire, MILLION, type Topic } from "../src/detective/rows.js";
import type { TopicFact } from "../src/detective/rules.js";
import type { Investigation } from "../src/index.js";

/** `repeated` are topics that have paid before, and `evaded` says that one wanted a better question. */
export interface Exchange {
  response: string;
  quality: number;
  repeated: string[];
  evaded: boolean;
}

/** Only a topic that pays is answered, so a locked one gives nothing away. */
export function exchange(game: Investigation, suspect: string, question: string): Exchange {
  const { rules } = game.case;
  const facts = factsOf(game);
  const mentioned = rules.mentioned(suspect, question, "");
  const topics = rules.topicsOf(suspect, ({ row }) => mentioned.includes(row.id));
  const atStake = rules.paying(topics, facts);
  const quality = score(question, replies(atStake) || null) / MILLION;
  const earned = rules.earned(suspect, mentioned, scoreOf(quality));
  return {
    response: replies(rules.paying(earned, facts)),
    quality,
    repeated: topics.filter((topic) => facts.has(topic)).map(({ row }) => row.id),
    evaded: atStake.some((topic) => !earned.includes(topic)),
  };
}

export function openTopics(game: Investigation, suspect: string): Topic[] {
  const facts = factsOf(game);
  return game.case.rules
    .topicsOf(suspect, (topic) => !facts.has(topic) && holds(topic.gate, facts))
    .map(({ row }) => row)
    .filter(canFire);
}

function factsOf(game: Investigation): Facts {
  const { rules } = game.case;
  const { evidence, topics } = game.state();
  return new Set([
    ...evidence.map((item) => rules.items.at(item)),
    ...topics.map(({ suspect, topic }) => rules.topics.at(suspect).at(topic)),
  ]);
}

function replies(topics: TopicFact[]): string {
  return topics.flatMap(({ row }) => row.reply || []).join("\n");
}

/** The player did not write the reply, so it neither holds a good question back nor carries a bare keyword. */
function score(question: string, answer: string | null): number {
  const alone = heuristicScore(question, null);
  return /\S\s+\S/.test(question) ? Math.max(alone, heuristicScore(question, answer)) : alone;
}
