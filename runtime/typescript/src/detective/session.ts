/** The protocol's messages for a case. */

import { isWhole, type JsonObject } from "../json.js";
import { optional, required, unknownAction } from "../messages.js";
import { orWhole, text, texts, whole } from "../shapes.js";
import { Investigation } from "./investigation.js";
import type { Time } from "./records.js";
import { DEPTH } from "./row-shapes.js";
import type { Case } from "./tables.js";

export class CaseSession {
  private constructor(private readonly game: Investigation) {}

  static start(table: Case, message: JsonObject): CaseSession {
    return new CaseSession(
      Investigation.start(table, optional(message, "seed", whole) ?? 0, languageOf(message)),
    );
  }

  static load(table: Case, message: JsonObject): CaseSession {
    return new CaseSession(Investigation.load(table, message.save, languageOf(message)));
  }

  /** The reply to `start` or `load`. */
  opening(): object {
    return { ap: this.game.ap };
  }

  handle(action: string, message: JsonObject): object {
    const act = ACTIONS.get(action);
    if (!act) throw unknownAction(action, ACTIONS.keys());
    return act(this.game, message);
  }
}

const STAMP = orWhole(text);

function languageOf(message: JsonObject): { language: string | undefined } {
  return { language: optional(message, "language", text) };
}

function timed(message: JsonObject): { time: Time | undefined } {
  const { time } = message;
  if (typeof time === "number" && !isWhole(time)) return { time: Number.isFinite(time) ? time : null };
  return { time: optional(message, "time", STAMP) };
}

function ask(game: Investigation, message: JsonObject): object {
  const [suspect, question] = [required(message, "suspect", text), required(message, "message", text)];
  const response = optional(message, "response", text);
  // A score that is null, or no number at all, is one that failed. It is not an absent one.
  const quality =
    message.quality === undefined || typeof message.quality === "number" ? message.quality : null;
  return game.ask(suspect, question, response, { time: timed(message).time, quality });
}

const ACTIONS = new Map(
  Object.entries<(game: Investigation, message: JsonObject) => object>({
    ask,
    present: (game, message) =>
      game.present(required(message, "suspect", text), required(message, "evidence", texts), timed(message)),
    search: (game, message) =>
      game.search(required(message, "location", text), required(message, "depth", DEPTH), timed(message)),
    accuse: (game, message) => ({ outcome: game.accuse(required(message, "suspect", text), timed(message)) }),
    view: (game, message) => ({ view: game.view(languageOf(message)) }),
    save: (game) => ({ save: game.save() }),
    integrity: (game) => ({ integrity: game.integrity() }),
  }),
);
