/** All that the player has found and heard, and their own notes. */

import { type Child, el, section } from "../dom.js";
import type { Session } from "../session.js";
import { clue, facts, namesOf } from "./parts.js";

const LONGEST_NOTES = 20_000;

export function notebook(session: Session): Child {
  const { view, writer } = session;
  const { words } = writer;
  const evidence = view.evidence.map((item) => clue(writer, item)).reverse();
  const testimony = view.suspects.map(({ title, topics }) => {
    const heard = topics.map((topic) =>
      el("li", {}, writer.prose(topic.description || topic.title), facts(writer, "claims", topic.statement)),
    );
    return heard.length > 0 && section(writer.name(title), el("ul", { class: "testimony" }, heard));
  });
  return [
    section(words.evidence, evidence.length ? evidence : el("p", { class: "help" }, words.noEvidence)),
    testimony,
    walks(session),
    notes(session),
  ];
}

/** Each walk is listed at both of its ends, and shown once. */
function walks({ view, writer }: Session): Child {
  const rows = view.locations.flatMap(({ id, walks = [] }) =>
    walks
      .filter(({ to }) => id < to)
      .map(({ to, minutes }) => [
        el("dt", {}, namesOf(writer, view.locations, [id]), " ↔ ", namesOf(writer, view.locations, [to])),
        el("dd", {}, writer.say("minutes", { count: minutes })),
      ]),
  );
  return rows.length > 0 && section(writer.words.walks, el("dl", {}, rows));
}

function notes(session: Session): Child {
  const { words } = session.writer;
  const input = (): void => session.writeNotes(area.value);
  const area = el("textarea", {
    rows: "4",
    dir: "auto",
    maxlength: String(LONGEST_NOTES),
    "aria-label": words.notes,
    input,
  });
  area.value = session.playthrough.notes;
  return section(words.notes, area, el("p", { class: "help" }, words.notesHelp));
}
