/** Puts text on the page in one language: the page's own words, and the case's. */

import { type Child, el } from "./dom.js";
import { htmlTag, type Language } from "./languages.js";
import type { Words } from "./words/en.js";

// Control characters but tabs and line breaks, halves of characters, and what would reorder the text around.
const UNSAFE = /[^\P{Cc}\t\n]|[\p{Cs}\u2028-\u202e\u2066-\u2069\ufffe\uffff]/gu;

export function printable(text: string): string {
  return text.replace(UNSAFE, "");
}

export class Writer {
  readonly words: Words;

  constructor(readonly language: Language) {
    this.words = language.words;
  }

  /** One of the page's sentences, with its `{slots}` filled. */
  say(key: keyof Words, slots: Record<string, Child | number>): Child {
    return this.words[key].split(/\{(\w+)\}/).map((part, place) => {
      const value = place % 2 ? slots[part] : part;
      return typeof value === "number" ? String(value) : value;
    });
  }

  /** The case's text inside a line. Its direction does not affect what is around it. */
  name(text: string): HTMLElement {
    return el("bdi", { lang: htmlTag(this.language.story) }, printable(text));
  }

  names(texts: readonly string[]): Child {
    return texts.map((text, place) => [place > 0 && " · ", this.name(text)]);
  }

  /** A paragraph of the case's text, or nothing if there is none. */
  prose(text: string, style = ""): Child {
    const attributes = { class: `prose ${style}`, lang: htmlTag(this.language.story), dir: "auto" };
    return text !== "" && el("p", attributes, printable(text));
  }
}
