/** A suspect or a place: who or where it is, a log of what happened there, and the controls under it. */

import type { LocationView, SuspectView } from "../../src/index.js";
import { type Child, el, heading } from "../dom.js";
import { icon } from "../icons.js";
import type { Entry } from "../playthrough.js";
import { address } from "../routes.js";
import type { Session } from "../session.js";
import { printable } from "../writer.js";
import { called, clue, portrait, sheet } from "./parts.js";

export class Scene {
  private readonly log = el("div", { class: "log", role: "log" });

  constructor(
    private readonly session: Session,
    earlier: Child[],
  ) {
    this.log.append(...earlier.map((turn) => el("div", { class: "turn" }, turn)));
  }

  /** The controls stay as they are, so a phone's keyboard stays open. A `passing` turn goes with the next. */
  add(turn: Child, style: "" | "passing" = ""): void {
    this.log.querySelector(".passing")?.remove();
    this.log.appendChild(el("div", { class: `turn fresh ${style}` }, turn)).scrollIntoView();
  }

  draw(part: "suspects" | "places", row: SuspectView | LocationView, about: Child, controls: Child): Child {
    const { writer, view } = this.session;
    const closed = el(
      "p",
      { class: "help" },
      writer.words.closed,
      " ",
      el("a", { href: address("accuse") }, writer.words.verdict),
    );
    const back = el(
      "a",
      { class: "tool back", href: address(part), "aria-label": writer.words[part] },
      icon("back"),
    );
    const story = sheet(writer.prose(row.description, "about"), about, this.log);
    // It may hold nothing that takes the focus, and a keyboard must be able to scroll it.
    Object.assign(story, { tabIndex: 0, role: "region", ariaLabel: printable(row.title) });
    return [
      el("div", { class: `subject ${part}` }, back, portrait(row), heading(writer.name(row.title))),
      story,
      el("div", { class: "controls" }, view.outcome ? closed : controls),
    ];
  }
}

export function remark(...children: Child[]): Child {
  return el("p", { class: "remark" }, children);
}

/** The evidence that a move gave, and what it opened. */
export function discoveries({ view, writer }: Session, { found, unlocked }: Entry): Child {
  const opened = (part: "suspects" | "places", rows: (SuspectView | LocationView)[], ids: string[]): Child =>
    called(rows, ids).map((row) => {
      const name = el("a", { href: address(part, rows.indexOf(row)) }, writer.name(row.title));
      return el(
        "p",
        { class: "opened" },
        writer.say(part === "suspects" ? "nowQuestion" : "nowSearch", { name }),
      );
    });
  return [
    called(view.evidence, found).map((item) => clue(writer, item, writer.words.newEvidence)),
    opened("suspects", view.suspects, unlocked.suspects),
    opened("places", view.locations, unlocked.locations),
  ];
}
