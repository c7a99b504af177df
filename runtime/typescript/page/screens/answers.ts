/** One turn of a conversation: what the player said or showed, and what came of it. */

import type { SuspectView } from "../../src/index.js";
import { type Child, el } from "../dom.js";
import type { Entry } from "../playthrough.js";
import type { Session } from "../session.js";
import { called, facts, namesOf } from "./parts.js";
import { discoveries, remark } from "./scene.js";

/** Nothing, if the entry is not a turn with this suspect. */
export function answered(session: Session, id: string, entry: Entry): Child {
  const { writer, view } = session;
  const { move, exchange, topics = [] } = entry;
  const [suspect] = called(view.suspects, [id]);
  if (!suspect || (move.do !== "ask" && move.do !== "present") || move.suspect !== id) return undefined;
  const said =
    move.do === "ask"
      ? writer.name(move.message)
      : writer.say("presented", { items: namesOf(writer, view.evidence, move.evidence) });
  const reaction = reactionTo(entry);
  return [
    el("p", { class: "said" }, el("span", { class: "spoken" }, `${writer.words.you}: `), said),
    replies(session, suspect, topics.length ? topics : exchange?.repeated),
    reaction && remark(writer.say(reaction, { name: writer.name(suspect.title) })),
    earnings(session, entry),
    discoveries(session, entry),
  ];
}

function reactionTo({ exchange, topics }: Entry): "evaded" | "unmoved" | "repeated" | "noAnswer" | undefined {
  if (exchange?.evaded) return "evaded";
  if (topics?.length) return undefined;
  if (!exchange) return "unmoved";
  return exchange.repeated.length ? "repeated" : "noAnswer";
}

function replies(
  { writer, playthrough }: Session,
  suspect: SuspectView,
  topics: string[] | undefined,
): Child {
  const rows = playthrough.game.case.rules.topics.at(suspect.id);
  return called(suspect.topics, topics).map(({ id, title, description, statement }) =>
    el(
      "div",
      { class: "reply" },
      el("p", { class: "label" }, writer.name(suspect.title)),
      writer.prose(rows.at(id).row.reply) ||
        remark(writer.say("toldAbout", { topic: writer.name(description || title) })),
      facts(writer, "claims", statement),
    ),
  );
}

function earnings({ writer, view, playthrough }: Session, entry: Entry): Child {
  const { gained, forfeited = 0, bonus, more_bonuses: more = [] } = entry;
  const bonuses = called(playthrough.game.case.rows.bonuses, bonus ? [bonus, ...more] : []);
  const badges = [
    ...(gained ? [el("span", { class: "gain", dir: "ltr" }, writer.say("gained", { count: gained }))] : []),
    ...bonuses.map(({ title }) => el("span", {}, writer.say("bonus", { name: writer.name(title) }))),
  ];
  return [
    badges.length > 0 && el("p", { class: "earnings" }, badges),
    forfeited > 0 &&
      el("p", { class: "problem" }, writer.say("forfeited", { count: forfeited, maximum: view.maximum })),
  ];
}
