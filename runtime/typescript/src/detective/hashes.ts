/** The hashes that a save carries. */

import { digest } from "../json.js";
import type { CaseRows } from "./rows.js";

/** Covers what a replay depends on. Titles, prose, keywords and the bonuses' wording are left out. */
export function rulesHash(rows: CaseRows): string {
  const settings = [
    rows.culprit,
    rows.proof,
    rows.deal,
    rows.ap,
    rows.quality_threshold,
    rows.topics_per_exchange,
  ];
  const tables = [
    rows.suspects.map((row) => [
      row.id,
      row.requires,
      columns(row.topics, "reward", "needs_quality", "requires"),
    ]),
    columns(rows.bonuses, "reward"),
    columns(rows.locations, "requires"),
    columns(rows.evidence, "chance", "at", "given_by", "automatic", "requires"),
  ];
  const later: unknown[] = rows.suspects.flatMap(({ id: suspect, topics }) =>
    topics.filter((row) => row.refutes).map((row) => [{ suspect, topic: row.id }, row.contradicted_by ?? []]),
  );
  // Left out at their defaults, so that the hash of a case without them is what it was in version 1.
  const perSuspect = rows.bonuses.filter((row) => row.per === "suspect").map((row) => row.id);
  if (rows.rolls || rows.bonuses_per_exchange || perSuspect.length) {
    later.push([rows.rolls ?? "once", rows.bonuses_per_exchange ?? 1, perSuspect]);
  }
  return digest([...settings, ...tables, ...later]);
}

/** Covers what decides a fair deal. Keywords can, since those that overlap pay together. */
export function dealingHash(rows: CaseRows, ofRules: string): string {
  return digest([ofRules, rows.suspects.flatMap((suspect) => suspect.topics.map((topic) => topic.keywords))]);
}

function columns<Row extends { id: string }>(rows: readonly Row[], ...names: (keyof Row)[]): unknown[][] {
  return rows.map((row) => [row.id, ...names.map((name) => row[name])]);
}
