/** A case in play: the typed API for a game. */

import { sum } from "../collections.js";
import { Refused } from "../errors.js";
import { copied } from "../json.js";
import { decode, texts, unlessEmpty, whole } from "../shapes.js";
import { nfc } from "../text.js";
import { dealNumber } from "./deals.js";
import type { Ids } from "./ids.js";
import { audit, type Integrity, refuseIfForged } from "./integrity.js";
import { heuristicScore, scoreOf } from "./judge.js";
import type { AskAction, Dealing, Outcome, PresentAction, State, Time } from "./records.js";
import type { Depth } from "./rows.js";
import { record, resume, type SaveDocument, write } from "./saves.js";
import { Progress } from "./state.js";
import type { Case } from "./tables.js";
import { type View, viewOf } from "./views.js";

/** `found` is evidence that the exchange gave, and `forfeited` the AP lost to the cap. */
export interface Answer<I extends Ids = Ids> {
  ap: number;
  topics: I["topic"][];
  bonus: I["bonus"] | null;
  found: I["evidence"][];
  forfeited: number;
  /** Those paid after `bonus`, in a case with `bonuses_per_exchange`. */
  more_bonuses?: I["bonus"][];
}

export interface Finding<I extends Ids = Ids> {
  ap: number;
  found: I["evidence"][];
  /** The AP that were granted to pay for the search, under `emergency_when: empty`. */
  emergency?: number;
}

interface InLanguage<I extends Ids> {
  /** Chooses the text and the keywords. `en-GB` falls back on `en`, and the default is the case's own. */
  language?: I["language"] | `${I["language"]}-${string}` | null | undefined;
}

interface Timed {
  time?: Time | undefined;
}

interface Scored extends Timed {
  /** From 0 to 1. Leave it out to have the heuristic judge score the exchange. Null never passes. */
  quality?: number | null | undefined;
}

/**
 * One player's game. An action that the rules refuse throws `Refused` and changes nothing, with one
 * exception: the refusal `emergency_provided` has granted the emergency AP.
 */
export class Investigation<I extends Ids = Ids> {
  /** The case in this game's language. It holds the solution, so it is not for the player. */
  readonly case: Case<I>;

  private constructor(
    private readonly original: Case<I>,
    private readonly progress: Progress,
    private readonly dealing: Dealing,
    { language }: InLanguage<I>,
  ) {
    this.case = original.inLanguage(language);
  }

  /** The seed gets the same deal in every language. */
  static start<I extends Ids>(table: Case<I>, seed: number, options: InLanguage<I> = {}): Investigation<I> {
    const { rules } = table;
    const number = dealNumber(rules, decode(whole, seed, "the seed", "bad_message"));
    const dealing = { seed, number, under: rules.dealingHash };
    return new Investigation(table, new Progress(rules, seed, number), dealing, options);
  }

  /** Resumes by replaying. Refused as `forged`, or as `content_changed` if the rules are other ones. */
  static load<I extends Ids>(
    table: Case<I>,
    document: unknown,
    options: InLanguage<I> = {},
  ): Investigation<I> {
    return new Investigation(table, ...resume(table.rules, document), options);
  }

  get ap(): number {
    return this.progress.ap;
  }

  get outcome(): Outcome | null {
    return this.progress.outcome;
  }

  ask(
    suspect: I["suspect"],
    message: string,
    response: string | null = null,
    options: Scored = {},
  ): Answer<I> {
    const { progress } = this;
    const { rules, facts, acquisitions } = progress;
    const [id, entries] = [nfc(suspect), acquisitions.length];
    progress.checkCanAsk(id);
    const score =
      options.quality === undefined ? heuristicScore(message, response) : scoreOf(options.quality);
    const mentioned = this.case.rules.mentioned(id, message, response ?? "");
    const isClaimed = (bonus: string) => facts.has(rules.bonuses.facts.at(id).at(bonus));
    const bonuses = this.case.rules.bonuses.paying(id, message, response ?? "", isClaimed);
    return this.answer(progress.ask(id, mentioned, score, bonuses, options.time ?? null), entries, bonuses);
  }

  /** Shows a suspect up to three held items, for no AP. If they contradict a lie, a topic may pay. */
  present(suspect: I["suspect"], evidence: readonly I["evidence"][], { time = null }: Timed = {}): Answer<I> {
    const items = decode(texts, evidence, "the evidence", "bad_message").map(nfc);
    const entries = this.progress.acquisitions.length;
    return this.answer(this.progress.present(nfc(suspect), items, time), entries, []);
  }

  search(location: I["location"], depth: Depth, { time = null }: Timed = {}): Finding<I> {
    const { progress, ap: balance } = this;
    const id = nfc(location);
    const { emergency, found } = progress.search(id, depth, time);
    if (!emergency) return { ap: this.ap, found: this.asDeclared(found) };
    const granted = this.ap - balance;
    if (!progress.rules.emergencyNeedsZero || progress.rules.rows.ap.cost[depth] > this.ap) {
      const detail = `you could not afford this search, and get ${granted} emergency AP, this once`;
      throw new Refused("emergency_provided", detail, { ap: this.ap });
    }
    return { ...this.search(id, depth, { time }), emergency: granted };
  }

  accuse(suspect: I["suspect"], { time = null }: Timed = {}): Outcome {
    refuseIfForged(this.integrity());
    return this.progress.accuse(nfc(suspect), time).outcome;
  }

  /** All that may be sent to the player. A `language` holds for this one view. */
  view({ language }: InLanguage<I> = {}): View<I> {
    const translated = typeof language === "string" ? this.original.inLanguage(language) : this.case;
    return viewOf(this.progress, translated.rules) as View<I>;
  }

  /** The balance and its histories, for the host. */
  state(): State {
    return copied(this.progress.state());
  }

  integrity(): Integrity {
    return audit(this.progress.rules, record(this.progress, this.dealing))[0];
  }

  /** For the host to keep. It holds the seed, so it is not for the player. */
  save(): SaveDocument {
    return write(this.progress, this.dealing);
  }

  /** What an action gained, in a game that had so many acquisitions before it. */
  private answer(action: AskAction | PresentAction, entries: number, bonuses: string[]): Answer<I> {
    const { rules, acquisitions } = this.progress;
    return {
      ap: action.ap,
      topics: rules
        .topicsOf(action.suspect, ({ row }) => action.topics.includes(row.id))
        .map(({ row }) => row.id),
      bonus: bonuses[0] ?? null,
      found: this.asDeclared(action.found),
      forfeited: sum(acquisitions.slice(entries), (entry) => entry.forfeited),
      ...unlessEmpty("more_bonuses", bonuses.slice(1)),
    };
  }

  /** The log has items in sorted order, and replies in the order declared. */
  private asDeclared(items: string[]): string[] {
    return items.length < 2
      ? [...items]
      : [...this.progress.rules.items.keys()].filter((id) => items.includes(id));
  }
}

/** The hash that saves carry. While it stays the same, every honest save loads. */
export function rulesHash({ rules }: Case): string {
  return rules.hash;
}
