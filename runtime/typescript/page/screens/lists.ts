/** The suspects and the places, each as a list of cards. */

import type { LocationView, SuspectView } from "../../src/index.js";
import { type Child, el, heading } from "../dom.js";
import { icon } from "../icons.js";
import { address } from "../routes.js";
import type { Session } from "../session.js";
import type { Writer } from "../writer.js";
import { portrait, sheet } from "./parts.js";

export function suspectList({ view, writer }: Session): Child {
  const { words } = writer;
  return list(writer, "suspects", view.suspects, ({ locked, topics }) => {
    if (locked) return words.suspectLocked;
    return topics.length ? writer.say("learnt", { count: topics.length }) : words.notQuestioned;
  });
}

export function placeList({ view, writer }: Session): Child {
  const { words } = writer;
  return list(writer, "places", view.locations, ({ locked, deepest }) => {
    if (locked) return words.placeLocked;
    return deepest ? writer.say("searched", { depth: words[deepest] }) : words.notSearched;
  });
}

function list<Row extends SuspectView | LocationView>(
  writer: Writer,
  part: "suspects" | "places",
  rows: Row[],
  status: (row: Row) => Child,
): Child {
  const cards = rows.map((row, place) => {
    const text = el(
      "div",
      {},
      el("h2", { class: "name" }, writer.name(row.title)),
      writer.prose(row.description),
      el("p", { class: "help" }, status(row)),
    );
    return row.locked
      ? el("div", { class: "card locked" }, el("span", { class: "portrait" }, icon("lock")), text)
      : el("a", { class: "card", href: address(part, place) }, portrait(row), text);
  });
  return sheet(
    heading(writer.words[part]),
    el(
      "ul",
      { class: `cards ${part}` },
      cards.map((card) => el("li", {}, card)),
    ),
  );
}
