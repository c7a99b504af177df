/** What a game writes down. Ids within one record are sorted, so that reordering content changes none. */

import {
  anything,
  flag,
  list,
  mapping,
  oneOf,
  orNull,
  record,
  since,
  text,
  texts,
  union,
  whole,
} from "../shapes.js";
import { DEPTH, TOPIC_ID } from "./row-shapes.js";
import type { Depth, TopicId } from "./rows.js";

export type Outcome = "solved" | "guessed" | "wrong";
export type Time = string | number | null;

/** `more_bonuses` are those that it paid after `bonus`. */
export interface AskAction {
  do: "ask";
  suspect: string;
  score: number | null;
  topics: string[];
  bonus: string | null;
  found: string[];
  ap: number;
  time: unknown;
  more_bonuses?: string[];
}

export interface PresentAction {
  do: "present";
  suspect: string;
  topics: string[];
  found: string[];
  ap: number;
  time: unknown;
  evidence?: string[];
}

/** With `emergency`, the search could not be paid for, and the emergency AP were granted instead. */
export interface SearchAction {
  do: "search";
  location: string;
  depth: Depth;
  emergency: boolean;
  found: string[];
  ap: number;
  time: unknown;
}

export interface AccuseAction {
  do: "accuse";
  suspect: string;
  outcome: Outcome;
  time: unknown;
}

export type Action = AskAction | PresentAction | SearchAction | AccuseAction;

/** `amount` is what fitted under the cap, and `forfeited` the rest. */
export interface Acquisition {
  amount: number;
  forfeited: number;
  source: "interrogation" | "bonus" | "emergency";
  suspect: string | null;
  topics: string[];
  bonus: string | null;
  time: unknown;
}

export interface Spending {
  amount: number;
  location: string;
  depth: Depth;
  evidence_found: number;
  time: unknown;
}

/** Where a game stands. `searches` counts the searches of each location visited. */
export interface State {
  initial: number;
  current: number;
  total: number;
  spent: number;
  acquisitions: Acquisition[];
  spendings: Spending[];
  topics: TopicId[];
  bonuses: string[];
  emergency_used: boolean;
  evidence: string[];
  searches: Record<string, number>;
  outcome: Outcome | null;
}

/** Which rolls a game has. `under` is the hash of all that chose the number. */
export interface Dealing {
  seed: number;
  number: number;
  under: string;
}

/** `rules` is the hash of the rules when saved, and `dealt_under` that of all that chose the deal. */
export interface Save {
  id: string;
  seed: number;
  deal: number;
  rules: string;
  dealt_under: string;
  opening_evidence: string[];
  actions: Action[];
  state: State;
  checksum: string;
}

const OUTCOME = oneOf("solved", "guessed", "wrong");
const ending = { found: texts, ap: whole, time: anything };

const ACTION = union<Action>(
  record<AskAction>({
    do: oneOf("ask"),
    suspect: text,
    score: orNull(whole),
    topics: texts,
    bonus: orNull(text),
    ...ending,
    more_bonuses: since(texts, []),
  }),
  record<PresentAction>({
    do: oneOf("present"),
    suspect: text,
    topics: texts,
    ...ending,
    evidence: since(texts, []),
  }),
  record<SearchAction>({ do: oneOf("search"), location: text, depth: DEPTH, emergency: flag, ...ending }),
  record<AccuseAction>({ do: oneOf("accuse"), suspect: text, outcome: OUTCOME, time: anything }),
);

const ACQUISITION = record<Acquisition>({
  amount: whole,
  forfeited: whole,
  source: oneOf("interrogation", "bonus", "emergency"),
  suspect: orNull(text),
  topics: texts,
  bonus: orNull(text),
  time: anything,
});

const SPENDING = record<Spending>({
  amount: whole,
  location: text,
  depth: DEPTH,
  evidence_found: whole,
  time: anything,
});

const STATE = record<State>({
  initial: whole,
  current: whole,
  total: whole,
  spent: whole,
  acquisitions: list(ACQUISITION),
  spendings: list(SPENDING),
  topics: list(TOPIC_ID),
  bonuses: texts,
  emergency_used: flag,
  evidence: texts,
  searches: mapping(whole),
  outcome: orNull(OUTCOME),
});

export const SAVE = record<Save>({
  id: text,
  seed: whole,
  deal: whole,
  rules: text,
  dealt_under: text,
  opening_evidence: texts,
  actions: list(ACTION),
  state: STATE,
  checksum: text,
});
