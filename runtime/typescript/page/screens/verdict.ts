/** The end of a game. Unless the case is solved, the solution stays closed, so that the player can try again. */

import type { Conclusion, Outcome } from "../../src/index.js";
import { type Child, el, fill, heading, section } from "../dom.js";
import { downloadButton, newGameButton } from "../menu.js";
import type { Session } from "../session.js";
import { called, namesOf, portrait, sheet } from "./parts.js";

export function verdict(session: Session, outcome: Outcome): Child {
  const { view, writer, playthrough } = session;
  const { words } = writer;
  const accused = playthrough.journal.flatMap(({ move }) => (move.do === "accuse" ? move.suspect : []));
  const all = playthrough.game.case.rows.evidence.length;
  return sheet(
    el(
      "div",
      { class: `cover ${outcome}` },
      el("p", { class: "label" }, words.verdict),
      heading(words[outcome]),
    ),
    el(
      "p",
      { class: "opening" },
      writer.say(`${outcome}Text`, { name: namesOf(writer, view.suspects, accused) }),
    ),
    el("p", { class: "help" }, writer.say("tally", { found: view.evidence.length, all, spent: view.spent })),
    view.conclusion && reasoning(session, view.conclusion),
    outcome === "solved" ? meanings(session) : solution(session),
    el(
      "section",
      { class: "stack" },
      el("div", { class: "buttons" }, downloadButton(session), newGameButton(session)),
      el("p", { class: "help" }, words.downloadHelp),
    ),
  );
}

function reasoning(session: Session, { ruled_out: ruledOut, remaining }: Conclusion): Child {
  const { view, writer } = session;
  const { words } = writer;
  const cleared = ruledOut.map(({ suspect, evidence, reasoning }) =>
    el(
      "article",
      { class: "argument" },
      el("p", { class: "label" }, words.ruledOut),
      el("h3", {}, namesOf(writer, view.suspects, [suspect])),
      el("p", { class: "help" }, namesOf(writer, view.evidence, evidence)),
      el(
        "ol",
        {},
        reasoning.map((step) => el("li", {}, writer.prose(step))),
      ),
    ),
  );
  const left = el("p", { class: "label" }, remaining.length > 1 ? words.remaining : words.remainingOne);
  return section(
    words.reasoning,
    el("div", { class: "remaining" }, left, people(session, remaining)),
    cleared,
  );
}

function people({ view, writer }: Session, ids: string[]): Child {
  const rows = called(view.suspects, ids).map((row) => el("li", {}, portrait(row), writer.name(row.title)));
  return el("ul", { class: "people" }, rows);
}

/** It is drawn only when it is opened, as a browser's Find looks inside a closed one. */
function solution(session: Session): Child {
  const { words } = session.writer;
  const body = el("div");
  const toggle = (): void =>
    fill(
      body,
      section(words.culprit, people(session, [session.playthrough.game.case.rows.culprit])),
      missed(session),
      meanings(session),
    );
  return el(
    "details",
    { toggle },
    el("summary", {}, words.reveal, " ", el("small", {}, words.revealHelp)),
    body,
  );
}

/** For each innocent who is not ruled out, the fewest further items that would do it. */
function missed({ view, writer, playthrough }: Session): Child {
  const { deduction = [], evidence } = playthrough.game.case.rows;
  const isLacking = (item: string): boolean => !view.evidence.some(({ id }) => id === item);
  const rows = view.suspects.flatMap(({ id, title }) => {
    const [fewest] = deduction
      .filter(({ suspect }) => suspect === id)
      .map((argument) => argument.evidence.filter(isLacking))
      .sort((first, second) => first.length - second.length);
    if (!fewest?.length) return [];
    return el("li", {}, el("h3", {}, writer.name(title)), el("p", {}, namesOf(writer, evidence, fewest)));
  });
  return rows.length > 0 && section(writer.words.needed, el("ul", { class: "testimony" }, rows));
}

function meanings({ view, writer }: Session): Child {
  const rows = view.evidence.flatMap(({ title, significance }) =>
    significance ? el("li", {}, el("h3", {}, writer.name(title)), writer.prose(significance)) : [],
  );
  return rows.length > 0 && section(writer.words.meaning, el("ul", { class: "testimony" }, rows));
}
