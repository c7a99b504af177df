/** Searching a place. */

import { attempt } from "../../src/errors.js";
import { DEPTHS, type Depth, type LocationView, Refused } from "../../src/index.js";
import { button, type Child, el } from "../dom.js";
import type { Entry } from "../playthrough.js";
import type { Session } from "../session.js";
import { namesOf } from "./parts.js";
import { discoveries, remark, Scene } from "./scene.js";

export function searching(session: Session, place: LocationView): Child {
  const { writer, view, playthrough } = session;
  const { words } = writer;
  const earlier = playthrough.journal.map((entry) => searched(session, place.id, entry)).filter(Boolean);
  const scene = new Scene(session, earlier);
  const search = (depth: Depth): void => {
    const entry = attempt(() => session.play({ do: "search", location: place.id, depth }));
    if (entry instanceof Refused) {
      const why = writer.say("insufficient", { cost: view.cost[depth], count: session.view.ap });
      scene.add(el("p", { class: "problem" }, why), "passing");
    } else scene.add(searched(session, place.id, entry));
  };
  // One that costs too much stays in use, since trying it is what brings the emergency AP.
  const depths = DEPTHS.map((depth) =>
    button(
      "plain",
      () => search(depth),
      words[depth],
      " ",
      el("small", {}, writer.say("points", { count: view.cost[depth] })),
    ),
  );
  const rollsAgain = playthrough.game.case.rows.rolls === "each_search";
  const advice = el("p", { class: "help advice" }, rollsAgain ? words.firstSearchByLuck : words.firstSearch);
  const controls = el("div", { class: "depths", role: "group", "aria-label": words.search }, depths);
  return scene.draw("places", place, [walks(session, place), !view.outcome && advice], controls);
}

function walks({ view, writer }: Session, { walks = [] }: LocationView): Child {
  const ways = walks.map(({ to, minutes }) =>
    el(
      "span",
      {},
      namesOf(writer, view.locations, [to]),
      " ",
      el("b", {}, writer.say("minutes", { count: minutes })),
    ),
  );
  return (
    ways.length > 0 && el("p", { class: "walks" }, el("span", { class: "label" }, writer.words.walks), ways)
  );
}

/** Nothing, if the entry is not a search of this place. */
function searched(session: Session, id: string, entry: Entry): Child {
  const { writer, view } = session;
  const { move, emergency, isDeferred, found } = entry;
  if (move.do !== "search" || move.location !== id) return undefined;
  const granted =
    emergency !== undefined && el("p", { class: "opened" }, writer.say("emergency", { count: emergency }));
  if (isDeferred) return [granted, remark(writer.words.searchDeferred)];
  return [
    el(
      "p",
      { class: "said" },
      writer.say("searchMade", { depth: writer.words[move.depth], count: view.cost[move.depth] }),
    ),
    granted,
    !found?.length && remark(writer.words.nothingFound),
    discoveries(session, entry),
  ];
}
