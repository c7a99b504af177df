/** Five tabs on a phone. A wide screen lists the suspects and the places too. */

import { type Child, el } from "./dom.js";
import { icon } from "./icons.js";
import { address, PARTS, type Route } from "./routes.js";
import type { Session } from "./session.js";

export function navigation({ view, writer }: Session, route: Route): Child {
  const tabs = PARTS.map((part) => {
    const isHere = part === route.part;
    const label = writer.words[part === "accuse" && view.outcome ? "verdict" : part];
    const rows = part === "suspects" ? view.suspects : part === "places" ? view.locations : [];
    const links = rows.map(({ title, locked }, row) => {
      const link = { href: address(part, row), "aria-current": isHere && row === route.row && "page" };
      return !locked && el("li", {}, el("a", link, writer.name(title)));
    });
    const current = isHere && (route.row === undefined ? "page" : "true");
    return el(
      "li",
      {},
      el("a", { class: "tab", href: address(part), "aria-current": current }, icon(part), label),
      rows.length > 0 && el("ul", {}, links),
    );
  });
  return el("ul", {}, tabs);
}
