import { type Child, el, heading, section } from "../dom.js";
import { address } from "../routes.js";
import type { Session } from "../session.js";
import { called, clue, sheet } from "./parts.js";

export function briefing({ view, writer, playthrough, hasPresenting }: Session): Child {
  const { words } = writer;
  const known = called(view.evidence, playthrough.game.save().opening_evidence);
  const rules = [
    writer.say("howToAsk", { maximum: view.maximum }),
    words.howToSearch,
    hasPresenting && words.howToPresent,
    words.howToAccuse,
  ];
  return sheet(
    el(
      "div",
      { class: "cover" },
      el("p", { class: "label" }, words.caseFile),
      heading(writer.name(view.title)),
    ),
    writer.prose(view.description, "opening"),
    view.victim !== "" &&
      el("div", { class: "victim" }, el("p", { class: "label" }, words.victim), writer.prose(view.victim)),
    el("a", { class: "primary", href: address("suspects") }, words.begin),
    section(
      words.howToPlay,
      el(
        "ol",
        { class: "rules" },
        rules.map((rule) => rule && el("li", {}, el("p", {}, rule))),
      ),
    ),
    known.length > 0 &&
      section(
        words.knownAtStart,
        known.map((item) => clue(writer, item)),
      ),
  );
}
