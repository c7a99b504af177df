import { MOST_PRESENTED } from "../../src/index.js";
import { button, el, openDialog } from "../dom.js";
import type { Session } from "../session.js";
import { called, choice, facts } from "./parts.js";

/** Lets the player choose evidence, with what the suspect has claimed in sight. */
export function openPresenting(
  { view, writer }: Session,
  suspect: string,
  present: (items: string[]) => void,
): void {
  const { words } = writer;
  const claims = called(view.suspects, [suspect]).flatMap(({ topics }) =>
    topics.flatMap((topic) => topic.statement ?? []),
  );
  openDialog(words.present, (close) => {
    const rows = view.evidence.map((item) => ({ item, box: el("input", { type: "checkbox" }) }));
    const chosen = (): string[] => rows.filter(({ box }) => box.checked).map(({ item }) => item.id);
    const finish = (): void => {
      close();
      present(chosen());
    };
    const confirm = button("primary", finish, words.presentChosen);
    confirm.disabled = true;
    const change = (): void => {
      const count = chosen().length;
      confirm.disabled = count === 0;
      for (const { box } of rows) box.disabled = count === MOST_PRESENTED && !box.checked;
    };
    const choices = rows.map(({ item, box }) =>
      choice(
        box,
        el("div", {}, el("b", {}, writer.name(item.title)), writer.prose(item.shows?.join(" ") ?? "")),
      ),
    );
    return [
      el("p", { class: "help" }, rows.length ? words.presentHelp : words.presentNothing),
      facts(writer, "claims", claims),
      el("div", { class: "choices", role: "group", "aria-label": words.evidence, change }, choices),
      el("div", { class: "buttons" }, button("quiet", close, words.cancel), confirm),
    ];
  });
}
