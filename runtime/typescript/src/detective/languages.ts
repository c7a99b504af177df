/** A case in another language: the same rules, with other text and other keywords. */

import { Refused } from "../errors.js";
import { usesKnownOperations } from "../expression.js";
import { own } from "../json.js";
import { head, isBlank } from "../text.js";
import type { Phrase, Slot } from "./phrases.js";
import type { CaseRows, Topic, Translation } from "./rows.js";

/** `pt_BR` and `pt-br` are one language. */
export function plainTag(language: string): string {
  return language.toLowerCase().replaceAll("_", "-");
}

/** Its own comes first. A case need not name one. */
export function languagesOf({ language, translations = [] }: CaseRows): string[] {
  return language ? [...new Set([language, ...translations.map((each) => each.language)])] : [];
}

/** The case's name for a language. `en-GB` falls back on `en`. */
export function languageFor(rows: CaseRows, wanted: string): string {
  const languages = languagesOf(rows);
  const fitting = languages.filter((language) => `${plainTag(wanted)}-`.startsWith(`${plainTag(language)}-`));
  const longest = fitting.sort((left, right) => left.length - right.length).at(-1);
  if (longest !== undefined) return longest;
  const offered = languages.length ? `it has ${languages.join(", ")}` : "it names no language";
  throw new Refused(
    "unknown_language",
    `\`${rows.id}\` has no language \`${head(wanted, 40)}\`; ${offered}`,
    { languages },
  );
}

/** What the translation lacks stays as it is. The result is in that language alone. */
export function translated(
  rows: CaseRows,
  { language, texts, keywords, when, templates }: Translation,
): CaseRows {
  /** Only the fields named here can be replaced, so a translation never reaches a rule. */
  function withTexts<Row>(prefix: string, row: Row, ...fields: (keyof Row & string)[]): Row {
    const changes = ["title", "description", ...fields].filter(
      (field) => own(texts, prefix + field) !== undefined,
    );
    return { ...row, ...Object.fromEntries(changes.map((field) => [field, texts[prefix + field]])) };
  }

  function slot(value: Slot): Slot {
    if (typeof value === "string") return value;
    return "template" in value ? phrase(value) : (own(templates, `${value.kind}.${value.id}`) ?? value);
  }

  function phrase({ template, slots }: Phrase): Phrase {
    return {
      template: own(templates, template) ?? template,
      slots: Object.fromEntries(Object.entries(slots).map(([name, value]) => [name, slot(value)])),
    };
  }

  function topic(name: string, row: Topic): Topic {
    return {
      ...withTexts(`topic.${name}.`, row, "reply"),
      keywords: own(keywords, name) ?? row.keywords,
      ...(row.statement && { statement: row.statement.map(phrase) }),
    };
  }

  const { translations: _, ...original } = rows;
  return {
    ...withTexts("", original, "victim"),
    language,
    suspects: rows.suspects.map((row) => ({
      ...withTexts(`suspect.${row.id}.`, row),
      topics: row.topics.map((each) => topic(`${row.id}.${each.id}`, each)),
    })),
    bonuses: rows.bonuses.map((row) => ({
      ...withTexts(`bonus.${row.id}.`, row),
      when: own(when, row.id) ?? row.when,
    })),
    locations: rows.locations.map((row) => withTexts(`location.${row.id}.`, row)),
    evidence: rows.evidence.map((row) => ({
      ...withTexts(`evidence.${row.id}.`, row, "significance", "hint"),
      ...(row.shows && { shows: row.shows.map(phrase) }),
    })),
    ...(rows.reasons && { reasons: rows.reasons.map(phrase) }),
  };
}

export function* languageFaults({ language, translations = [], suspects }: CaseRows): Generator<string> {
  const tags = translations.map((translation) => plainTag(translation.language));
  if (tags.length && !(language && tags.every(Boolean) && new Set(tags).size === tags.length)) {
    yield "a case with translations needs a `language`, and each of them a different one";
  }
  const asked = new Set(
    suspects.flatMap(({ id, topics }) =>
      topics.filter((row) => row.keywords.length).map((row) => `${id}.${row.id}`),
    ),
  );
  for (const translation of translations) {
    const where = `in \`${translation.language}\``;
    for (const [name, keywords] of Object.entries(translation.keywords)) {
      if (!asked.has(name) || !keywords.length)
        yield `${where}, topic \`${name}\` cannot gain or lose its keywords`;
      if (keywords.some(isBlank)) yield `${where}, topic \`${name}\` has a blank keyword`;
    }
    for (const [name, when] of Object.entries(translation.when)) {
      if (!usesKnownOperations(when)) yield `${where}, bonus \`${name}\` uses an unknown operation`;
    }
  }
}
