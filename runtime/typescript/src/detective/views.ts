/** What a player may see. Each field is copied by name, so a new secret in the tables stays out. */

import { sum } from "../collections.js";
import { unlessEmpty } from "../shapes.js";
import { type Conclusion, conclusionFrom } from "./conclusion.js";
import { holds } from "./gates.js";
import type { Ids } from "./ids.js";
import { languagesOf } from "./languages.js";
import { type Phrase, sentence } from "./phrases.js";
import type { Outcome } from "./records.js";
import { type ByDepth, DEPTHS, type Depth, type Evidence, type Location, type Suspect } from "./rows.js";
import type { Rules } from "./rules.js";
import type { Progress } from "./state.js";

interface Described<Id> {
  id: Id;
  title: string;
  description: string;
}

/** `statement` is what the suspect claims. A lie looks just like the truth. */
export interface TopicView<I extends Ids = Ids> extends Described<I["topic"]> {
  statement?: string[];
}

/** `topics` are those that have paid. A locked suspect has no description. */
export interface SuspectView<I extends Ids = Ids> extends Described<I["suspect"]> {
  emoji: string;
  locked: boolean;
  topics: TopicView<I>[];
}

/** A locked location has no description. */
export interface LocationView<I extends Ids = Ids> extends Described<I["location"]> {
  emoji: string;
  locked: boolean;
  searches: number;
  deepest: Depth | null;
  walks?: { to: I["location"]; minutes: number }[];
}

/** `significance` is null until the game has ended. */
export interface EvidenceView<I extends Ids = Ids> extends Described<I["evidence"]> {
  emoji: string;
  type: string;
  hint: string;
  significance: string | null;
  shows?: string[];
}

/** `conclusion` is there once the game has ended, if the case has facts that rule anyone out. */
export interface View<I extends Ids = Ids> extends Described<string> {
  victim: string;
  ap: number;
  maximum: number;
  total: number;
  spent: number;
  forfeited: number;
  cost: ByDepth;
  emergency_used: boolean;
  suspects: SuspectView<I>[];
  locations: LocationView<I>[];
  evidence: EvidenceView<I>[];
  bonuses: I["bonus"][];
  outcome: Outcome | null;
  conclusion?: Conclusion<I>;
  /** That of this view, if the case names a language. */
  language?: I["language"];
  languages?: I["language"][];
}

/** `rules` are those of the case that is played, in the language of the view. They give only the text. */
export function viewOf(progress: Progress, rules: Rules): View {
  const { rows } = rules;
  const state = progress.state();
  const hasEnded = state.outcome !== null;
  return {
    id: rows.id,
    title: rows.title,
    description: rows.description,
    victim: rows.victim,
    ap: state.current,
    maximum: rows.ap.maximum,
    total: state.total,
    spent: state.spent,
    forfeited: sum(state.acquisitions, (entry) => entry.forfeited),
    cost: { ...rows.ap.cost },
    emergency_used: state.emergency_used,
    suspects: rows.suspects.map((row) => suspectView(progress, rules, row)),
    locations: rows.locations.map((row) => locationView(progress, row)),
    evidence: state.evidence.map((id) => evidenceView(rules, rules.items.at(id).row, hasEnded)),
    bonuses: state.bonuses,
    outcome: state.outcome,
    ...(hasEnded && rows.deduction && { conclusion: conclusionFrom(rules, state.evidence) }),
    ...(rows.language && { language: rows.language, languages: languagesOf(progress.rules.rows) }),
  };
}

function suspectView(
  { facts, rules }: Progress,
  translated: Rules,
  { id, title, description, emoji }: Suspect,
): SuspectView {
  const locked = !holds(rules.suspectGates.at(id), facts);
  const topics = translated
    .topicsOf(id, ({ row }) => facts.has(rules.topics.at(id).at(row.id)))
    .map(({ row }) => ({
      id: row.id,
      title: row.title,
      description: row.description,
      ...unlessEmpty("statement", sentences(translated, row.statement)),
    }));
  return { id, title, description: locked ? "" : description, emoji, locked, topics };
}

function locationView(progress: Progress, { id, title, description, emoji, walks }: Location): LocationView {
  const locked = !holds(progress.rules.locationGates.at(id), progress.facts);
  const depths = progress.spendings.filter((entry) => entry.location === id).map((entry) => entry.depth);
  return {
    id,
    title,
    description: locked ? "" : description,
    emoji,
    locked,
    searches: depths.length,
    deepest: DEPTHS.filter((depth) => depths.includes(depth)).at(-1) ?? null,
    ...(walks && { walks: walks.map((walk) => ({ ...walk })) }),
  };
}

function evidenceView(rules: Rules, item: Evidence, hasEnded: boolean): EvidenceView {
  const { id, title, description, emoji, type, hint } = item;
  const shows = unlessEmpty("shows", sentences(rules, item.shows));
  return {
    id,
    title,
    description,
    emoji,
    type,
    hint,
    significance: hasEnded ? item.significance : null,
    ...shows,
  };
}

function sentences(rules: Rules, phrases: Phrase[] = []): string[] {
  return phrases.map((phrase) => sentence(phrase, rules.titles));
}
