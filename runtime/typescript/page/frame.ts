/** What surrounds every screen: the title, the action points, the way to other screens, and the notebook. */

import { button, type Child, el, fill, heading } from "./dom.js";
import { icon } from "./icons.js";
import { htmlTag } from "./languages.js";
import { languageChoice, openMenu } from "./menu.js";
import { navigation } from "./navigation.js";
import { currentRoute, type Route } from "./routes.js";
import { accusation } from "./screens/accusation.js";
import { briefing } from "./screens/briefing.js";
import { conversation } from "./screens/conversation.js";
import { placeList, suspectList } from "./screens/lists.js";
import { notebook } from "./screens/notebook.js";
import { sheet } from "./screens/parts.js";
import { searching } from "./screens/searching.js";
import { verdict } from "./screens/verdict.js";
import type { Session } from "./session.js";
import { printable } from "./writer.js";

const MOST_PIPS = 16;

export class Frame {
  private readonly header = el("header");
  private readonly balance = el("div", { class: "balance", role: "status" });
  private readonly notice = el("div", { class: "notice", role: "alert" });
  private readonly nav = el("nav");
  private readonly main = el("main");
  private readonly aside = el("aside", { tabindex: "0" });

  constructor(private readonly session: Session) {}

  attach(body: HTMLElement): void {
    fill(body, this.header, this.notice, this.nav, this.main, this.aside);
    this.session.onChange = (change) => {
      if (change === "all") this.drawAll();
      else if (change === "move") this.drawProgress();
      else this.drawNotice();
    };
    addEventListener("hashchange", () => this.drawScreen());
    this.drawAll();
  }

  private drawAll(): void {
    const { session } = this;
    const { writer, view } = session;
    const wasChoosing = document.activeElement instanceof HTMLSelectElement;
    document.title = printable(view.title);
    document.documentElement.lang = htmlTag(writer.language.tag);
    document.documentElement.dir = writer.language.direction;
    document.body.lang = writer.language.wordsTag;
    this.nav.ariaLabel = writer.words.sections;
    this.aside.ariaLabel = writer.words.notebook;
    const menu = button("tool", () => openMenu(session), icon("menu"));
    menu.ariaLabel = menu.title = writer.words.menu;
    fill(
      this.header,
      el("p", { class: "title" }, writer.name(view.title)),
      this.balance,
      languageChoice(session),
      menu,
    );
    this.drawNotice();
    this.drawScreen();
    if (wasChoosing) this.header.querySelector("select")?.focus();
  }

  private drawNotice(): void {
    const { notice, writer } = this.session;
    const dismiss = (): void => {
      this.session.notice = undefined;
      this.drawNotice();
    };
    fill(
      this.notice,
      notice && [el("p", {}, writer.words[notice]), button("quiet", dismiss, writer.words.close)],
    );
  }

  private drawScreen(): void {
    this.drawProgress();
    fill(this.main, this.screen(currentRoute()));
    this.main.querySelector("h1")?.focus({ preventScroll: true });
    this.main.querySelector(".log > :last-child")?.scrollIntoView({ behavior: "instant" });
  }

  private drawProgress(): void {
    const { session } = this;
    const route = currentRoute();
    this.drawBalance();
    fill(this.nav, navigation(session, route));
    this.aside.hidden = route.part === "notebook";
    fill(
      this.aside,
      !this.aside.hidden && [el("h2", { class: "name" }, session.writer.words.notebook), notebook(session)],
    );
  }

  private drawBalance(): void {
    const { view, writer } = this.session;
    const spoken = el(
      "span",
      { class: "spoken" },
      writer.say("balance", { count: view.ap, maximum: view.maximum }),
    );
    // A screen reader reads it out whenever it is drawn.
    if (spoken.textContent === this.balance.firstChild?.textContent) return;
    const pips = Array.from({ length: view.maximum > MOST_PIPS ? 0 : view.maximum }, (_, place) =>
      el("i", { class: place < view.ap && "full" }),
    );
    fill(
      this.balance,
      spoken,
      el("span", { class: "pips", "aria-hidden": "true" }, pips),
      el(
        "span",
        { "aria-hidden": "true", dir: "ltr" },
        el("b", {}, String(view.ap)),
        ` / ${view.maximum} ${writer.words.ap}`,
      ),
    );
  }

  private screen({ part, row = -1 }: Route): Child {
    const { session } = this;
    const [suspect, place] = [session.view.suspects[row], session.view.locations[row]];
    switch (part) {
      case "case":
        return briefing(session);
      case "suspects":
        return suspect && !suspect.locked ? conversation(session, suspect) : suspectList(session);
      case "places":
        return place && !place.locked ? searching(session, place) : placeList(session);
      case "notebook":
        return sheet(heading(session.writer.words.notebook), notebook(session));
      case "accuse":
        return session.view.outcome ? verdict(session, session.view.outcome) : accusation(session);
    }
  }
}
