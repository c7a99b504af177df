import type { SuspectView } from "../../src/index.js";
import { button, type Child, el, heading, openDialog } from "../dom.js";
import type { Session } from "../session.js";
import { choice, portrait, sheet } from "./parts.js";

export function accusation(session: Session): Child {
  const { view, writer } = session;
  const { words } = writer;
  const rows = view.suspects.map((suspect) => ({
    suspect,
    radio: el("input", { type: "radio", name: "accused", required: true }),
  }));
  const submit = (event: Event): void => {
    event.preventDefault();
    const chosen = rows.find(({ radio }) => radio.checked);
    if (chosen) confirm(session, chosen.suspect);
  };
  const choices = rows.map(({ suspect, radio }) =>
    choice(radio, portrait(suspect), el("b", {}, writer.name(suspect.title))),
  );
  return sheet(
    heading(words.accuseTitle),
    el("p", { class: "about" }, words.accuseHelp),
    el(
      "form",
      { class: "stack", submit },
      el("div", { class: "choices", role: "radiogroup", "aria-label": words.suspects }, choices),
      el("button", { class: "grave" }, words.accuseChosen),
    ),
  );
}

function confirm(session: Session, { id, title }: SuspectView): void {
  const { writer } = session;
  const { words } = writer;
  openDialog(writer.say("accuseConfirm", { name: writer.name(title) }), (close) => {
    const accuse = (): void => {
      close();
      session.play({ do: "accuse", suspect: id });
    };
    return [
      el("p", {}, words.accuseWarning),
      el(
        "div",
        { class: "buttons" },
        button("quiet", close, words.cancel),
        button("grave", accuse, words.accuse),
      ),
    ];
  });
}
