/** Which languages the page offers: those of the case, and those that only its own words have. */

import { plainTag } from "../src/detective/languages.js";
import { en, type Words } from "./words/en.js";
import { ko } from "./words/ko.js";

const WORDS = new Map([
  ["en", en],
  ["ko", ko],
]);
const RIGHT_TO_LEFT = ["Adlm", "Arab", "Hebr", "Nkoo", "Rohg", "Syrc", "Thaa"];
const LANGUAGE_OF_SCRIPT: [string, RegExp][] = [
  ["ko", /\p{Script=Hangul}/gu],
  ["ja", /[\p{Script=Hiragana}\p{Script=Katakana}]/gu],
  ["zh", /\p{Script=Han}/gu],
  ["ar", /\p{Script=Arabic}/gu],
  ["he", /\p{Script=Hebrew}/gu],
];

export interface Language {
  tag: string;
  name: string;
  direction: "ltr" | "rtl";
  /** The language in which the case is told, and the one to ask the runtime for if the case names any. */
  story: string;
  played: string | null;
  words: Words;
  wordsTag: string;
}

/** The case's own comes first. If it names none, `sample`, which is some of its text, suggests one. */
export function languagesOf(named: readonly string[], sample: string): [Language, ...Language[]] {
  const [own = guessed(sample), ...others] = named;
  const told = (tag: string): Language => language(tag, tag, named.length ? tag : null);
  const menusOnly = [...WORDS.keys()]
    .filter((tag) => ![own, ...others].some((each) => base(each) === tag))
    .map((tag) => language(tag, own, named[0] ?? null));
  return [told(own), ...others.map(told), ...menusOnly];
}

/** The first of the reader's languages in which the case is told. */
export function preferred(offered: readonly Language[], wanted: readonly string[]): Language | undefined {
  const told = offered.filter((each) => each.tag === each.story);
  return wanted
    .flatMap((tag) => [
      ...told.filter((each) => plainTag(each.tag) === plainTag(tag)),
      ...told.filter((each) => base(each.tag) === base(tag)),
    ])
    .at(0);
}

/** As HTML wants it: `pt_BR` is `pt-BR`. */
export function htmlTag(tag: string): string {
  return tag.replaceAll("_", "-");
}

function language(tag: string, story: string, played: string | null): Language {
  const wordsTag = WORDS.has(base(tag)) ? base(tag) : "en";
  const words = WORDS.get(wordsTag) ?? en;
  const { name, script } = described(htmlTag(tag));
  return {
    tag,
    name: tag === story ? name : words.menusOnly.replace("{name}", name),
    direction: RIGHT_TO_LEFT.includes(script) ? "rtl" : "ltr",
    story,
    played,
    words,
    wordsTag,
  };
}

function described(tag: string): { name: string; script: string } {
  try {
    const name = new Intl.DisplayNames([tag], { type: "language" }).of(tag) ?? tag;
    return { name, script: new Intl.Locale(tag).maximize().script ?? "" };
  } catch {
    // A writer may use a tag that is no standard's.
    return { name: tag, script: "" };
  }
}

function guessed(sample: string): string {
  const count = (letters: RegExp): number => sample.match(letters)?.length ?? 0;
  return LANGUAGE_OF_SCRIPT.find(([, letters]) => 4 * count(letters) > count(/\p{L}/gu))?.[0] ?? "en";
}

function base(tag: string): string {
  return plainTag(tag).replace(/-.*/s, "");
}
