/** Pieces that several screens share. */

import type { EvidenceView } from "../../src/index.js";
import { type Child, el } from "../dom.js";
import { printable, type Writer } from "../writer.js";

export interface Named {
  id: string;
  title: string;
  emoji: string;
}

/** A column of text that scrolls. */
export function sheet(...children: Child[]): HTMLElement {
  return el("div", { class: "scroller" }, el("div", { class: "sheet" }, children));
}

/** The rows with these ids, in the order of the ids. */
export function called<Row extends { id: string }>(rows: readonly Row[], ids: readonly string[] = []): Row[] {
  return ids.flatMap((id) => rows.filter((row) => row.id === id));
}

export function namesOf(writer: Writer, rows: readonly Named[], ids: readonly string[]): Child {
  return writer.names(called(rows, ids).map((row) => row.title));
}

/** Its emoji, or its first letter. */
export function portrait({ title, emoji }: Named): Child {
  const initial = title.replace(/^(?:The|An?) /, "").match(/[\p{L}\p{N}]\p{M}*/u)?.[0];
  return el("span", { class: "portrait", "aria-hidden": "true" }, printable(emoji) || initial?.toUpperCase());
}

export function facts(writer: Writer, label: "shows" | "claims", sentences: readonly string[] = []): Child {
  return (
    sentences.length > 0 &&
    el(
      "div",
      { class: "facts" },
      el("span", { class: "label" }, writer.words[label]),
      writer.prose(sentences.join(" ")),
    )
  );
}

export function clue(writer: Writer, item: EvidenceView, label = ""): Child {
  return el(
    "article",
    { class: "clue" },
    label !== "" && el("p", { class: "label" }, label),
    el("h3", {}, writer.name(`${item.emoji} ${item.title}`.trim())),
    writer.prose(item.description),
    facts(writer, "shows", item.shows),
    writer.prose(item.hint, "aside"),
  );
}

/** A row of a list from which one, or some, are chosen. */
export function choice(input: HTMLInputElement, ...children: Child[]): Child {
  return el("label", { class: "choice" }, input, children);
}
