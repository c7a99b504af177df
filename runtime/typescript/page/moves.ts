/** What a player can do, as messages of the protocol. */

import { DEPTHS, type Depth } from "../src/index.js";
import { oneOf, orNull, record, text, texts, union } from "../src/shapes.js";

/** `language` is the one whose keywords the question met. The protocol ignores that key. */
export type Ask = { do: "ask"; suspect: string; message: string; language: string | null };
export type Present = { do: "present"; suspect: string; evidence: string[] };
export type Search = { do: "search"; location: string; depth: Depth };
export type Accuse = { do: "accuse"; suspect: string };
export type Move = Ask | Present | Search | Accuse;

export const MOVE = union<Move>(
  record<Ask>({ do: oneOf("ask"), suspect: text, message: text, language: orNull(text) }),
  record<Present>({ do: oneOf("present"), suspect: text, evidence: texts }),
  record<Search>({ do: oneOf("search"), location: text, depth: oneOf(...DEPTHS) }),
  record<Accuse>({ do: oneOf("accuse"), suspect: text }),
);
