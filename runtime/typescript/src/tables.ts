/** Compiled content. Of the other games' tables, only the ids are kept. */

import { faultsOf } from "./detective/faults.js";
import type { Ids } from "./detective/ids.js";
import { CASE_ROWS } from "./detective/row-shapes.js";
import { Case } from "./detective/tables.js";
import { Refused } from "./errors.js";
import { open } from "./formats.js";
import { digest, parseJson } from "./json.js";
import { decode, list, mapping, record, text } from "./shapes.js";
import { compare, nfc } from "./text.js";

const PLAYED_KINDS = ["case", "match", "castle"];
const KINDS = [...PLAYED_KINDS, "economy"];
const LISTED_IDS = 12;
const OTHER_TABLE = record<{ id: string }>({ id: text });

export interface Table {
  readonly kind: string;
  readonly id: string;
}

/** The ids of each case of a build, by the case's id. `playproof compile --types` writes such a type. */
export type IdsByCase<Cases> = { [Id in keyof Cases]: Ids };

/** A set of tables with unique ids, in order of id. */
export class Tables<Cases extends IdsByCase<Cases> = Record<string, Ids>> {
  private readonly byId = new Map<string, Table>();

  constructor(tables: Iterable<Table>) {
    for (const table of [...tables].sort((left, right) => compare(left.id, right.id))) {
      if (this.byId.has(table.id)) throw new Refused("bad_tables", `two tables have the id \`${table.id}\``);
      this.byId.set(table.id, table);
    }
  }

  /** Every case. */
  all(): Case<Cases[keyof Cases]>[] {
    return this.ofKinds(["case"]) as Case<Cases[keyof Cases]>[];
  }

  /** The case with that id; with no id, the only one. */
  get<Id extends keyof Cases & string>(id?: Id): Case<Cases[Id]> {
    return this.pick(id, ["case"]) as Case<Cases[Id]>;
  }

  /** The ids of all games, also of those that this runtime cannot play. */
  ids(): string[] {
    return this.ofKinds(PLAYED_KINDS).map((table) => table.id);
  }

  /** The table with that id, or the only one, among some kinds: by default those that are played. */
  pick(id?: string, kinds: readonly string[] = PLAYED_KINDS): Table {
    const named = id === undefined ? undefined : this.byId.get(nfc(id));
    if (named && kinds.includes(named.kind)) return named;
    const candidates = this.ofKinds(kinds);
    const wanted = kinds.join(" or ");
    if (!candidates[0]) throw new Refused("unknown_id", `the content has no ${wanted}`);
    if (id === undefined && candidates.length === 1) return candidates[0];
    const ids = candidates.map((table) => table.id);
    const rest = ids.splice(LISTED_IDS);
    const listed = ids.join(", ") + (rest.length ? ` and ${rest.length} more` : "");
    if (id === undefined) throw new Refused("id_needed", `give an id to choose one of ${listed}`);
    throw new Refused("unknown_id", `there is no ${wanted} called \`${id}\`; the content has ${listed}`);
  }

  private ofKinds(kinds: readonly string[]): Table[] {
    return [...this.byId.values()].filter((table) => kinds.includes(table.kind));
  }
}

/** Reads what `playproof compile` wrote, as text or parsed. It checks the hash, the shape and the references. */
export function loadTables<Cases extends IdsByCase<Cases> = Record<string, Ids>>(
  json: unknown,
  what = "the tables",
): Tables<Cases> {
  const document = open("playproof-tables", typeof json === "string" ? parseJson(json, what) : json, what);
  if (document.hash !== digest(document.tables)) {
    throw new Refused("bad_tables", `${what}: the hash does not match the content; compile it again`);
  }
  const byKind = decode(mapping(list((row) => row)), document.tables, what, "bad_tables");
  const found = Object.entries(byKind).flatMap(([kind, rows]) => {
    if (!KINDS.includes(kind)) {
      throw new Refused("bad_tables", `${what}: this Playproof knows no \`${kind}\`; upgrade it`);
    }
    return rows.map((row, place) => tableOf(kind, row, `${what}: ${kind} ${place + 1}`));
  });
  const tables = new Tables<Cases>(found);
  for (const { id, rows } of tables.all()) {
    const [fault] = faultsOf(rows);
    if (fault) throw new Refused("bad_tables", `${what}: case \`${id}\`: ${fault}`);
  }
  return tables;
}

function tableOf(kind: string, row: unknown, what: string): Table {
  if (kind === "case") return new Case(decode(CASE_ROWS, row, what, "bad_tables"));
  return { kind, id: decode(OTHER_TABLE, row, what, "bad_tables").id };
}
