/** Sentences that the compiler has worked out, kept as templates so that they can be put in any language. */

import { own } from "../json.js";
import { mapping, oneOf, record, type Shape, text, union } from "../shapes.js";

/** Stands for the title of a row. */
export interface Title {
  kind: "suspect" | "location" | "evidence";
  id: string;
}

/** `template` is one of the compiler's fixed texts, such as `{who} was at {place} at {time}`. */
export interface Phrase {
  template: string;
  slots: Record<string, Slot>;
}

export type Slot = string | Title | Phrase;
export type Titles = (title: Title) => string | undefined;

const TITLE = record<Title>({ kind: oneOf("suspect", "location", "evidence"), id: text });
export const PHRASE: Shape<Phrase> = record<Phrase>({
  template: text,
  slots: mapping(union<Slot>(text, TITLE, (value) => PHRASE(value))),
});

// A Korean particle has one form after a consonant and another after a vowel. A template gives both.
const PARTICLE = /([가-힣])(은\(는\)|이\(가\)|을\(를\)|과\(와\))/g;

function withParticle(_: string, syllable: string, forms: string): string {
  const endsInConsonant = (syllable.charCodeAt(0) - "가".charCodeAt(0)) % 28 !== 0;
  return syllable + forms.charAt(endsInConsonant ? 0 : 2);
}

function textOf({ template, slots }: Phrase, titles: Titles): string {
  return template.replace(/\{([a-z]+)\}/g, (slot, name: string) => {
    const value = own(slots, name) ?? slot;
    if (typeof value === "string") return value;
    if ("template" in value) return textOf(value, titles);
    // "The study" is "the study" inside a sentence.
    return (titles(value) ?? slot).replace(/^(?:The |An? (?=[a-z]))/, (article) => article.toLowerCase());
  });
}

export function sentence(phrase: Phrase, titles: Titles): string {
  return `${textOf(phrase, titles)
    .replace(PARTICLE, withParticle)
    .replace(/^./u, (first) => first.toUpperCase())}.`;
}

export function titlesIn(phrase: Phrase): Title[] {
  return Object.values(phrase.slots).flatMap((value) =>
    typeof value === "string" ? [] : "template" in value ? titlesIn(value) : [value],
  );
}
