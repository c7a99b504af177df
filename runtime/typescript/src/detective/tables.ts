import type { Ids } from "./ids.js";
import { languageFor, languagesOf, translated } from "./languages.js";
import type { CaseRows } from "./rows.js";
import { Rules } from "./rules.js";

/** A compiled detective case. Its `rows` hold the solution, so they are not for the player. */
export class Case<I extends Ids = Ids> {
  readonly kind = "case";
  readonly id: string;
  /** Its own comes first. A case need not name one. */
  readonly languages: readonly I["language"][];
  private indexed: Rules | undefined;
  private readonly byLanguage = new Map<string, Case<I>>();

  constructor(readonly rows: CaseRows) {
    this.id = rows.id;
    this.languages = languagesOf(rows);
  }

  /** The case indexed for play: built once, and shared by all its games. */
  get rules(): Rules {
    this.indexed ??= new Rules(this.rows);
    return this.indexed;
  }

  /**
   * The case as its players in that language read it, or `unknown_language`. The default is its own language.
   * Start games from the case itself, since its own keywords decide which deal a seed gets.
   */
  inLanguage(language?: string | null): Case<I> {
    const name = typeof language === "string" ? languageFor(this.rows, language) : this.rows.language;
    const translation = this.rows.translations?.find((each) => each.language === name);
    if (!translation) return this;
    const result = this.byLanguage.get(translation.language) ?? new Case(translated(this.rows, translation));
    this.byLanguage.set(translation.language, result);
    return result;
  }
}
