/** A game as a document, and back. */

import { attempt, Refused } from "../errors.js";
import { open } from "../formats.js";
import { copied, digest } from "../json.js";
import { decode } from "../shapes.js";
import { nfc } from "../text.js";
import { dealNumber, MAX_DEALS } from "./deals.js";
import { audit, refuseIfForged } from "./integrity.js";
import { type Dealing, SAVE, type Save } from "./records.js";
import type { Rules } from "./rules.js";
import { itemIds, type Progress } from "./state.js";

const FORMAT = "playproof-detective-save";

export interface SaveDocument extends Save {
  format: typeof FORMAT;
  version: number;
}

/** Without its checksum, which only a document needs. */
export function record(progress: Progress, dealing: Dealing): Save {
  const { rules } = progress;
  return {
    id: rules.rows.id,
    seed: dealing.seed,
    deal: dealing.number,
    rules: rules.hash,
    dealt_under: dealing.under,
    opening_evidence: itemIds(rules.opening),
    actions: progress.actions,
    state: progress.state(),
    checksum: "",
  };
}

/** It has the oldest version that can hold it, so that older hosts can still read it. */
export function write(progress: Progress, dealing: Dealing): SaveDocument {
  const save = record(progress, dealing);
  const version = save.actions.some((action) => "evidence" in action || "more_bonuses" in action) ? 2 : 1;
  return copied({ format: FORMAT, version, ...save, checksum: checksum(save) });
}

export function resume(rules: Rules, document: unknown): [Progress, Dealing] {
  const save = decode(SAVE, open(FORMAT, document, "the save"), "the save");
  if (nfc(save.id) !== rules.rows.id) {
    throw new Refused("wrong_case", `the save is of \`${save.id}\`, not of \`${rules.rows.id}\``);
  }
  const [integrity, progress] = audit(rules, save);
  const first = integrity.violations.find((violation) => violation.step !== null);
  if (first && save.rules !== rules.hash) {
    const detail = `the case has changed since this game was saved: ${first.detail}`;
    throw new Refused("content_changed", detail, { step: first.step });
  }
  refuseIfForged(integrity);
  const isIntact = save.checksum === checksum(save);
  // The checksum proves a fair deal's number, so a game stays honest whichever dealer chose it.
  const isInDoubt = save.dealt_under === rules.dealingHash && (rules.rows.deal === "raw" || !isIntact);
  if (save.deal < 0 || save.deal >= MAX_DEALS || (isInDoubt && isDealtOtherwise(rules, save))) {
    throw new Refused("forged", `the save is not honest: its seed does not lead to deal ${save.deal}`);
  }
  if (!isIntact) {
    const detail = "its seed, deal or actions were edited, as they do not match its checksum";
    throw new Refused("forged", `the save is not honest: ${detail}`);
  }
  return [progress, { seed: save.seed, number: save.deal, under: save.dealt_under }];
}

function isDealtOtherwise(rules: Rules, save: Save): boolean {
  const number = attempt(() => dealNumber(rules, save.seed));
  return !(number instanceof Refused) && number !== save.deal;
}

/** Gives away an edit that leaves the log legal. Times are left out, as hosts write numbers differently. */
function checksum(save: Save): string {
  return digest([
    save.seed,
    save.deal,
    save.dealt_under,
    save.actions.map(({ time: _, ...action }) => action),
  ]);
}
