/** The language, and what can be done with a whole game. */

import { button, type Child, el, fill, openDialog } from "./dom.js";
import { icon } from "./icons.js";
import { htmlTag } from "./languages.js";
import { address } from "./routes.js";
import type { Session } from "./session.js";
import { printable } from "./writer.js";

const MAX_OPENED_BYTES = 8 * 1024 * 1024;

export function languageChoice(session: Session): Child {
  const { languages, writer } = session;
  const options = languages.map((each) =>
    el(
      "option",
      { lang: htmlTag(each.tag), value: each.tag, selected: each === writer.language },
      printable(each.name),
    ),
  );
  const change = (): void => session.choose(languages[select.selectedIndex] ?? writer.language);
  const select = el("select", { "aria-label": writer.words.language, change }, options);
  const shown = el("span", { "aria-hidden": "true" }, printable(writer.language.name));
  return el("div", { class: "tool language" }, icon("language"), shown, select);
}

export function openMenu(session: Session): void {
  const { words } = session.writer;
  openDialog(words.menu, (close) => [
    el("div", { class: "stack" }, downloadButton(session), el("p", { class: "help" }, words.downloadHelp)),
    el("div", { class: "stack" }, opener(session, close), newGameButton(session, close)),
    el("p", { class: "help" }, words.credit),
    el("div", { class: "buttons" }, button("quiet", close, words.close)),
  ]);
}

export function downloadButton(session: Session): Child {
  const download = (): void => {
    const text = `${JSON.stringify(session.playthrough.document(), null, 1)}\n`;
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    const name = session.view.id.replace(/[^\p{L}\p{M}\p{N}-]+/gu, "_");
    el("a", { href, download: `${name}.game.json` }).click();
    // Safari reads the address some time after the click.
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return button("primary", download, session.writer.words.download);
}

export function newGameButton(session: Session, leave = (): void => {}): Child {
  const { newGame } = session.writer.words;
  const click = (): void => {
    leave();
    confirmReplacing(session, newGame, () => session.startAgain());
  };
  return button("plain", click, newGame);
}

function opener(session: Session, leave: () => void): Child {
  const { words } = session.writer;
  const problem = el("p", { class: "problem", role: "alert" });
  const change = async (): Promise<void> => {
    const file = input.files?.[0];
    const opened = file && file.size <= MAX_OPENED_BYTES && session.read(await file.text());
    input.value = "";
    if (!opened) return fill(problem, words.openFailed);
    leave();
    confirmReplacing(session, words.open, () => session.replace(opened));
  };
  const input = el("input", { type: "file", accept: ".json,application/json", hidden: true, change });
  return [button("plain", () => input.click(), words.open), input, problem];
}

function confirmReplacing(session: Session, action: string, replace: () => void): void {
  const { words } = session.writer;
  const { journal, notes } = session.playthrough;
  const go = (close = (): void => {}): void => {
    close();
    replace();
    location.hash = address("case");
  };
  if (!journal.length && !notes) go();
  else {
    openDialog(action, (close) => [
      el("p", {}, words.replaceWarning),
      el(
        "div",
        { class: "buttons" },
        button("quiet", close, words.cancel),
        button("grave", () => go(close), action),
      ),
    ]);
  }
}
