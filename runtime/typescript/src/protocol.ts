/** The protocol: JSON messages in, one JSON reply each, for any number of sessions. */

import { CaseSession } from "./detective/session.js";
import { Case } from "./detective/tables.js";
import { attempt, type Refusal, Refused } from "./errors.js";
import { checkDepth, isObject, type JsonObject } from "./json.js";
import { optional, required } from "./messages.js";
import { object, orWhole, text } from "./shapes.js";
import type { Tables } from "./tables.js";

type SessionName = string | number | undefined;
type AnyTables = Pick<Tables, "ids" | "pick">;
export type Reply = ({ ok: true; [key: string]: unknown } | Refusal) & { session?: string | number };

const SESSION_NAME = orWhole(text);

/** Routes messages to sessions. It owns `start`, `load`, `end` and `reload`; the game owns the rest. */
export class Host {
  /** Set it to a function that reads the tables again, and the host takes `reload` messages. */
  source: (() => AnyTables) | undefined;
  private readonly sessions = new Map<SessionName, CaseSession>();

  constructor(
    private tables: AnyTables,
    private readonly defaultId?: string,
  ) {}

  /** From now on games start from these. Those under way keep their own, and a refusal changes nothing. */
  replaceTables(tables: AnyTables): void {
    if (!tables.ids().length) throw new Refused("no_content", "the new tables hold no game");
    if (this.defaultId !== undefined) tables.pick(this.defaultId);
    this.tables = tables;
  }

  /** The reply to one message. A bad one gets `{ok: false, ...}` and changes nothing. */
  handle(message: unknown): Reply {
    let name: SessionName;
    const outcome = attempt(() => {
      checkDepth(message, "the line");
      if (!isObject(message)) {
        throw new Refused("bad_message", 'a message is an object, such as {"do": "start"}');
      }
      name = optional(message, "session", SESSION_NAME);
      return this.route(name, message);
    });
    const reply: Reply = outcome instanceof Refused ? outcome.reply() : { ok: true, ...outcome };
    if (name !== undefined) reply.session = name;
    return reply;
  }

  private route(name: SessionName, message: JsonObject): object {
    const action = required(message, "do", text);
    if (action === "start") return this.begin(name, CaseSession.start(this.caseOf(message), message));
    if (action === "load") {
      const save = required(message, "save", object);
      return this.begin(name, CaseSession.load(this.caseOf(save), message));
    }
    if (action === "reload" && this.source) {
      this.replaceTables(this.source());
      return { ids: this.tables.ids() };
    }
    const session = this.sessions.get(name);
    if (!session) {
      throw new Refused("not_started", "no game is running in this session; send `start` or `load` first");
    }
    if (action !== "end") return session.handle(action, message);
    this.sessions.delete(name);
    return {};
  }

  private begin(name: SessionName, session: CaseSession): object {
    this.sessions.set(name, session);
    return session.opening();
  }

  private caseOf(document: JsonObject): Case {
    const table = this.tables.pick(optional(document, "id", text) ?? this.defaultId);
    if (table instanceof Case) return table;
    throw new Refused(
      "unsupported_game",
      `\`${table.id}\` is a ${table.kind}, and this runtime plays only cases: use the Python runtime for it`,
    );
  }
}
