/** Which bonuses an exchange pays. A bonus is one fact, or with `per: suspect` one for each suspect. */

import { Index } from "../collections.js";
import { attempt, Refused } from "../errors.js";
import { evaluate, isTrue, type Names, type Value } from "../expression.js";

import type { Bonus, CaseRows } from "./rows.js";

export interface BonusFact {
  readonly row: Bonus;
  /** The suspects who pay it. */
  readonly payers: readonly string[];
}

export class Bonuses {
  readonly all: BonusFact[];
  readonly perExchange: number;
  /** By suspect, and then by the bonus's id. */
  readonly facts = new Index<string, Index<string, BonusFact>>();
  /** For each suspect, what a `when` may name beside the message and the response. */
  private readonly names = new Index<string, Names>();

  constructor(rows: CaseRows) {
    const suspects = rows.suspects.map((suspect) => suspect.id);
    this.perExchange = rows.bonuses_per_exchange ?? 1;
    this.all = rows.bonuses.flatMap((row) =>
      row.per === "suspect" ? suspects.map((id) => ({ row, payers: [id] })) : [{ row, payers: suspects }],
    );
    const named = ({ id, title }: { id: string; title: string }) =>
      new Map(Object.entries({ id, name: title }));
    const [people, places] = [rows.suspects.map(named), rows.locations.map(named)];
    for (const suspect of suspects) {
      const paid = this.all.filter((bonus) => bonus.payers.includes(suspect));
      this.facts.set(suspect, new Index(paid.map((bonus) => [bonus.row.id, bonus])));
      const others = people.filter((person) => person.get("id") !== suspect);
      this.names.set(suspect, new Map(Object.entries<Value>({ suspect, other_suspects: others, places })));
    }
  }

  /** The ids of the first declared that are unclaimed, and whose `when` holds. */
  paying(suspect: string, message: string, response: string, isClaimed: (id: string) => boolean): string[] {
    const paid: string[] = [];
    let names: Names | undefined;
    for (const bonus of this.facts.at(suspect).values()) {
      if (paid.length === this.perExchange) break;
      if (isClaimed(bonus.row.id)) continue;
      names ??= new Map(this.names.at(suspect)).set("message", message).set("response", response);
      if (isMet(bonus.row, names)) paid.push(bonus.row.id);
    }
    return paid;
  }
}

/** A `when` that fails, such as by dividing by an empty response's length, is false: the question must count. */
function isMet(bonus: Bonus, names: Names): boolean {
  const value = attempt(() => evaluate(bonus.when, names));
  return !(value instanceof Refused) && isTrue(value);
}
