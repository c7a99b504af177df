/** Whether a save could have come from honest play: its sums must agree, and its log must replay. */

import { counted, sum } from "../collections.js";
import { attempt, Refused } from "../errors.js";
import { canonical, equal, isObject, type JsonObject } from "../json.js";
import { shortened, sorted } from "../text.js";
import type { Fact, Facts } from "./gates.js";
import type { Action, AskAction, Save, State } from "./records.js";
import { MILLION, topicName } from "./rows.js";
import type { Rules } from "./rules.js";
import { Progress } from "./state.js";

const SHOWN_CHARACTERS = 160;

/** `step` counts actions from 1, and is 0 for the opening. It is null where no one step is at fault. */
export interface Violation {
  code: string;
  detail: string;
  step: number | null;
}

export interface Statistics {
  current: number;
  total: number;
  spent: number;
  forfeited: number;
  max_possible: number;
}

export interface Integrity {
  valid: boolean;
  violations: Violation[];
  statistics: Statistics;
}

/** The verdict, and the game as far as its log replays. */
export function audit(rules: Rules, save: Save): [Integrity, Progress] {
  const { current, total, spent, acquisitions, emergency_used } = save.state;
  const { initial, emergency } = rules.rows.ap;
  const rewards = sum([...rules.allTopics, ...rules.bonuses.all], (earner) => earner.row.reward);
  const ceiling = initial + rewards + (emergency_used ? emergency : 0);
  const forfeited = sum(acquisitions, (entry) => entry.forfeited);
  const progress = new Progress(rules, save.seed, save.deal);
  const sums = [...wrongSums(save.state, ceiling)].map(([code, detail]) => ({ code, detail, step: null }));
  const violations = [...sums, ...replay(progress, save)];
  const statistics = { current, total, spent, forfeited, max_possible: ceiling };
  return [{ valid: !violations.length, violations, statistics }, progress];
}

export function refuseIfForged({ valid, violations, statistics }: Integrity): void {
  if (valid) return;
  const reasons = violations.map((violation) => violation.detail).join("; ");
  throw new Refused("forged", `the save is not honest: ${reasons}`, { violations, statistics });
}

function* wrongSums(state: State, ceiling: number): Iterable<[code: string, detail: string]> {
  const { current, total, spent } = state;
  if (total > ceiling) yield ["over_ceiling", `${total} AP in total, where the case offers ${ceiling}`];
  if (current !== total - spent) {
    yield ["wrong_balance", `the balance is ${current} AP, not ${total} in total less ${spent} spent`];
  }
  // Edited amounts can add up to more than 2^53.
  const added = (entries: { amount: number }[]) =>
    entries.reduce((all, { amount }) => all + BigInt(amount), 0n);
  const [acquired, costs] = [BigInt(state.initial) + added(state.acquisitions), added(state.spendings)];
  if (acquired !== BigInt(total)) {
    yield [
      "acquisition_mismatch",
      `the initial AP and the acquisitions make ${acquired}, but the total is ${total}`,
    ];
  }
  if (costs !== BigInt(spent)) yield ["spending_mismatch", `the searches cost ${costs} AP, not ${spent}`];
  for (const [topic, times] of counted(state.topics.map(topicName))) {
    if (times > 1) yield ["repeated_topic", `topic \`${topic}\` is paid ${times} times`];
  }
}

/** Stops at the first step that differs, since every later one follows from it. */
function replay(progress: Progress, save: Save): Violation[] {
  const mismatch = (step: number, detail: string) => [{ code: "replay_mismatch", detail, step }];
  const opening =
    difference("initial AP", save.state.initial, progress.ap) ??
    difference("starting evidence", save.opening_evidence, progress.evidence);
  if (opening) return mismatch(0, `at the start, ${opening}`);
  for (const [place, action] of save.actions.entries()) {
    const redone = attempt(() => redo(progress, action));
    const problem = redone instanceof Refused ? redone.detail : differences(action, redone)[0];
    if (problem) return mismatch(place + 1, `at step ${place + 1} (${describe(action)}), ${problem}`);
  }
  return differences(save.state, progress.state()).map((problem) => ({
    code: "state_mismatch",
    detail: `after the last step, ${problem}`,
    step: save.actions.length,
  }));
}

function redo(progress: Progress, action: Action): Action {
  switch (action.do) {
    case "ask":
      return askAgain(progress, action);
    case "present":
      return progress.present(action.suspect, action.evidence ?? [], action.time);
    case "search":
      return progress.search(action.location, action.depth, action.time);
    case "accuse":
      return progress.accuse(action.suspect, action.time);
  }
}

function askAgain(progress: Progress, action: AskAction): Action {
  const { rules } = progress;
  const { suspect, score, topics } = action;
  progress.checkCanAsk(suspect);
  if (score !== null && (score < 0 || score > MILLION))
    throw new Refused("forged", "the score is out of range");
  for (const topic of sorted(topics)) {
    unclaimed(
      `topic \`${topicName({ suspect, topic })}\``,
      rules.topics.at(suspect).get(topic),
      progress.facts,
    );
  }
  const bonuses = [...(action.bonus === null ? [] : [action.bonus]), ...(action.more_bonuses ?? [])];
  const claimed = new Set(bonuses.length ? progress.facts : []);
  for (const bonus of bonuses) {
    claimed.add(unclaimed(`bonus \`${bonus}\``, rules.bonuses.facts.at(suspect).get(bonus), claimed));
  }
  const mentioned = topics.filter((id) => rules.topics.at(suspect).at(id).row.refutes === undefined);
  return progress.ask(suspect, mentioned, score, bonuses.slice(0, rules.bonuses.perExchange), action.time);
}

function unclaimed(what: string, fact: Fact | undefined, facts: Facts): Fact {
  if (!fact) throw new Refused("forged", `there is no ${what}`);
  if (facts.has(fact)) throw new Refused("forged", `${what} is repeated: it has already paid`);
  return fact;
}

function describe(action: Action): string {
  if (action.do === "search") return `${action.depth} search of \`${action.location}\``;
  return `${action.do === "present" ? "present evidence to" : action.do} \`${action.suspect}\``;
}

function differences(saved: Action | State, replayed: Action | State): string[] {
  if (equal(saved, replayed)) return [];
  const [ours, theirs]: [JsonObject, JsonObject] = [{ ...saved }, { ...replayed }];
  // The only fields that can be absent are empty lists.
  const field = (record: JsonObject, key: string) => (key in record ? record[key] : []);
  const keys = Object.keys({ ...ours, ...theirs });
  return keys.flatMap((key) => difference(`"${key}"`, field(ours, key), field(theirs, key)) ?? []);
}

function difference(what: string, saved: unknown, replayed: unknown): string | undefined {
  if (equal(saved, replayed)) return undefined;
  if (Array.isArray(saved) && Array.isArray(replayed)) {
    const extra = saved.find((entry) => !replayed.some((other) => equal(entry, other)));
    if (extra !== undefined) return `the save has ${shown(extra)} in ${what}, which the rules do not give`;
    const lacking = replayed.find((entry) => !saved.some((other) => equal(entry, other)));
    if (lacking !== undefined) return `the rules give ${shown(lacking)} in ${what}, which the save lacks`;
  }
  return `the save has ${shown(saved)} for ${what}, where the rules give ${shown(replayed)}`;
}

function shown(value: unknown): string {
  const name = isObject(value) && typeof value.topic === "string" ? `${value.suspect}.${value.topic}` : value;
  return shortened(typeof name === "string" ? `\`${name}\`` : canonical(value), SHOWN_CHARACTERS);
}
