/** How text is compared, the same in every port. docs/porting.md gives the steps. */

const INVISIBLE =
  // biome-ignore lint/suspicious: each control character and mark is meant by itself
  /[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\u{e0000}-\u{e0fff}]/gu;
const APOSTROPHES = /[`\xb4\u02bb\u02bc\u2018-\u201b\u2032\u2039\u203a\uff40]/g;
const QUOTES = /[\xab\xbb\u201c-\u201f\u2033]/g;
const DASHES = /[\u2010-\u2015\u2212]/g;
const SPACES = /[\t-\r \x85\u1680\u2028\u2029]+/g;
// Vietnamese writes the tone of oa, oe and uy on either vowel. In other pairs its place tells words apart.
const EARLY_TONE = /(o(?=.[ae])|u(?=.y))(\u0300|\u0301|\u0303|\u0309|\u0323)(.)/gu;
const DOTLESS_I = "\u0131";
const NOT_PLAIN = /[^ -_a-~]| {2}/;
const PRINTABLE_ASCII = /^[ -~]*$/;

/** A text with its capital I read as i, and with it read as the Turkish dotless one. */
export type Spellings = readonly [usual: string, turkish: string];

export function nfc(text: string): string {
  return PRINTABLE_ASCII.test(text) ? text : text.normalize("NFC");
}

/** Unicode's full case folding, made of steps that every language has. The result is in NFC. */
export function fold(text: string): string {
  if (PRINTABLE_ASCII.test(text)) return text.toLowerCase();
  const parts = nfc(text).split(DOTLESS_I);
  const folded = parts.map((part) => part.toLowerCase().toUpperCase().toLowerCase());
  return nfc(folded.join(DOTLESS_I).replaceAll("\u03c2", "\u03c3"));
}

/** What is left of a text without the differences that come from a keyboard. */
export function spellings(text: string): Spellings {
  const isPlain = !NOT_PLAIN.test(text);
  const prepared = isPlain ? text : plain(text);
  const spell = isPlain ? lowerCase : letters;
  const usual = spell(prepared);
  return [usual, prepared.includes("I") ? spell(prepared.replaceAll("I", DOTLESS_I)) : usual];
}

function lowerCase(text: string): string {
  return text.toLowerCase();
}

function plain(text: string): string {
  // A keyword that became empty would be in every text.
  const visible = text.replace(INVISIBLE, "") || text;
  const punctuated = visible.replace(APOSTROPHES, "'").replace(QUOTES, '"').replace(DASHES, "-");
  return punctuated.normalize("NFKC").replace(SPACES, " ");
}

function letters(text: string): string {
  const apart = fold(text).normalize("NFD").replaceAll("i\u0307", "i");
  return nfc(apart.replace(EARLY_TONE, "$1$3$2"));
}

export function occurs(part: Spellings, whole: Spellings): boolean {
  if (whole[0].includes(part[0])) return true;
  // Most texts have no capital I, and so one spelling.
  return (whole[1] !== whole[0] || part[1] !== part[0]) && whole[1].includes(part[1]);
}

export function isBlank(text: string): boolean {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: Python counts these as spaces too
  return /^[\p{White_Space}\x1c-\x1f]*$/u.test(text);
}

/** In code points, where `text.length` counts UTF-16 units. */
export function length(text: string): number {
  return /[\ud800-\udbff]/.test(text) ? [...text].length : text.length;
}

/** The first so many code points. */
export function head(text: string, count: number): string {
  return text.length <= count ? text : [...text.slice(0, 2 * count)].slice(0, count).join("");
}

export function shortened(text: string, most: number): string {
  return length(text) <= most ? text : `${head(text, most - 1)}…`;
}

/** By code point, where `<` compares UTF-16 units and so puts emoji before U+E000. */
export function compare(left: string, right: string): number {
  let place = 0;
  while (place < left.length && left.charCodeAt(place) === right.charCodeAt(place)) place++;
  return (left.codePointAt(place) ?? -1) - (right.codePointAt(place) ?? -1);
}

export function sorted(texts: Iterable<string>): string[] {
  return [...texts].sort(compare);
}
