/** Which deal a seed gets. */

import { Refused } from "../errors.js";
import { Reach } from "./reach.js";
import { Deal } from "./rolls.js";
import type { FairDeals } from "./rows.js";
import type { Rules } from "./rules.js";

export const MAX_DEALS = 10_000;

type DealTest = (deal: Deal) => boolean;
const tests = new WeakMap<Rules, DealTest>();

/** 0 for a raw deal. A fair one is the first that can be won without any bonus. */
export function dealNumber(rules: Rules, seed: number): number {
  if (rules.rows.deal === "raw") return 0;
  const canBeWon = tests.get(rules) ?? dealTest(rules);
  tests.set(rules, canBeWon);
  for (let number = 0; number < MAX_DEALS; number++) {
    if (canBeWon(new Deal(seed, number))) return number;
  }
  throw new Refused("no_fair_deal", `none of the first 10,000 deals of seed ${seed} is proved winnable`);
}

function dealTest(rules: Rules): DealTest {
  const fair = rules.rows.fair_deals;
  if (fair) return (deal) => isFair(rules, fair, deal);
  const reach = new Reach(rules);
  if (reach.hasApToSpare()) return (deal) => reach.includesProof(deal);
  throw new Refused(
    "no_fair_deal",
    `the tables do not say which deals of \`${rules.rows.id}\` are fair: compile it again, or give it more AP`,
  );
}

function isFair(rules: Rules, fair: FairDeals, deal: Deal): boolean {
  let number = fair.start;
  for (let test = fair.tests[number - 2]; test; test = fair.tests[number - 2]) {
    number = deal.has(rules.items.at(test.item).row, test.depth) ? test.found : test.missed;
  }
  return number === 1;
}
