/** Which deal a seed gets. */

import { Refused } from "../errors.js";
import { Reach } from "./reach.js";
import { Deal } from "./rolls.js";
import type { FairDeals } from "./rows.js";
import type { Rules } from "./rules.js";
import { canBeSolved, cannotDeal, Solver } from "./solver.js";

export const MAX_DEALS = 10_000;

type DealTest = (deal: Deal) => boolean;
const reaches = new WeakMap<Rules, Reach>();

/** 0 for a raw deal. A fair one is the first that can be won without any bonus. */
export function dealNumber(rules: Rules, seed: number): number {
  if (rules.rows.deal === "raw") return 0;
  const canBeWon = dealTest(rules);
  for (let number = 0; number < MAX_DEALS; number++) {
    if (canBeWon(new Deal(seed, number))) return number;
  }
  throw new Refused("no_fair_deal", `none of the first 10,000 deals of seed ${seed} is proved winnable`);
}

function dealTest(rules: Rules): DealTest {
  const fair = rules.rows.fair_deals;
  if (fair) return (deal) => isFair(rules, fair, deal);
  const reach = reaches.get(rules) ?? new Reach(rules);
  reaches.set(rules, reach);
  if (reach.hasApToSpare) return (deal) => reach.includesProof(deal);
  if (!canBeSolved(rules)) throw cannotDeal(rules);
  const solver = new Solver(rules);
  return (deal) => reach.includesProof(deal) && solver.canWin(deal);
}

function isFair(rules: Rules, fair: FairDeals, deal: Deal): boolean {
  let number = fair.start;
  for (let test = fair.tests[number - 2]; test; test = fair.tests[number - 2]) {
    number = deal.has(rules.items.at(test.item).row, test.depth) ? test.found : test.missed;
  }
  return number === 1;
}
