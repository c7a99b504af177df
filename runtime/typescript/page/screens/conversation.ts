/** Questioning a suspect. */

import type { SuspectView } from "../../src/index.js";
import { button, type Child, el } from "../dom.js";
import { openTopics } from "../interview.js";
import { htmlTag } from "../languages.js";
import type { Ask, Present } from "../moves.js";
import type { Session } from "../session.js";
import { printable, type Writer } from "../writer.js";
import { answered } from "./answers.js";
import { openPresenting } from "./presenting.js";
import { remark, Scene } from "./scene.js";

const LONGEST_QUESTION = 500;
// Safari ends a composition before it reports the Enter that ended it, with this code.
const IME_KEY_CODE = 229;

export function conversation(session: Session, suspect: SuspectView): Child {
  const { writer, playthrough } = session;
  const { words } = writer;
  const earlier = playthrough.journal.map((entry) => answered(session, suspect.id, entry)).filter(Boolean);
  const scene = new Scene(session, earlier);
  const play = (move: Ask | Present): void => scene.add(answered(session, suspect.id, session.play(move)));
  const { form, input } = questionForm(writer, (message) =>
    play({ do: "ask", suspect: suspect.id, message, language: writer.language.played }),
  );
  input.value = playthrough.drafts.get(suspect.id) ?? "";
  for (const event of ["input", "focusout", "submit"]) {
    form.addEventListener(event, () => playthrough.drafts.set(suspect.id, input.value));
  }
  const hint = (): void => scene.add(hints(session, suspect.id, input), "passing");
  const present = (): void =>
    openPresenting(session, suspect.id, (evidence) => play({ do: "present", suspect: suspect.id, evidence }));
  const tools = [
    button("quiet", hint, words.hint),
    session.hasPresenting && button("quiet", present, words.present),
  ];
  const advice = el("p", { class: "help advice" }, words.firstQuestion);
  return scene.draw("suspects", suspect, !session.view.outcome && advice, [
    form,
    el("div", { class: "tools" }, tools),
  ]);
}

function questionForm(
  writer: Writer,
  ask: (question: string) => void,
): { form: HTMLFormElement; input: HTMLInputElement } {
  let isComposing = false;
  const input = el("input", {
    type: "text",
    dir: "auto",
    lang: htmlTag(writer.language.story),
    maxlength: String(LONGEST_QUESTION),
    autocomplete: "off",
    enterkeyhint: "send",
    placeholder: writer.words.questionPlaceholder,
    "aria-label": writer.words.question,
  });
  input.addEventListener("compositionstart", () => {
    isComposing = true;
  });
  input.addEventListener("compositionend", () => {
    isComposing = false;
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.isComposing || event.keyCode === IME_KEY_CODE))
      event.preventDefault();
  });
  const submit = (event: Event): void => {
    event.preventDefault();
    // Otherwise the input method would put its last syllable into the next question.
    if (isComposing) input.blur();
    const question = printable(input.value).trim();
    input.value = "";
    if (question) ask(question);
    else input.focus();
  };
  return { input, form: el("form", { submit }, input, el("button", { class: "primary" }, writer.words.ask)) };
}

/** A keyword of each open topic. Choosing one adds it to the question. */
function hints({ writer, playthrough }: Session, suspect: string, input: HTMLInputElement): Child {
  const topics = openTopics(playthrough.game, suspect);
  const keywords = new Set(topics.flatMap((topic) => topic.keywords.slice(0, 1)));
  const add = (keyword: string): void => {
    input.value = `${input.value.trimEnd()} ${keyword} `.trimStart().slice(0, LONGEST_QUESTION);
    input.focus();
  };
  const chips = [...keywords].map((keyword) => button("chip", () => add(keyword), writer.name(keyword)));
  return el(
    "div",
    { class: "hints" },
    chips.length > 0 && [remark(writer.words.hintKeywords), el("div", { class: "chips" }, chips)],
    topics.some((topic) => topic.refutes !== undefined) && remark(writer.words.hintPresent),
    topics.length === 0 && remark(writer.words.hintNothing),
  );
}
