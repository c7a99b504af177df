import { derive, Random } from "../rng.js";
import { type Depth, type Evidence, MILLION } from "./rows.js";

/** One roll for each item, made when it is first needed. */
export class Deal {
  private readonly rolls = new Map<Evidence, number>();

  /** Under `rolls: each_search`, `search` is a location and the number of its search, counted from 1. */
  constructor(
    private readonly seed: number,
    private readonly number: number,
    private readonly search: [string, number] | [] = [],
  ) {}

  /** Whether the item's roll is under its chance at this depth. */
  has(item: Evidence, depth: Depth): boolean {
    const chance = item.at.length ? item.chance[depth] : 0;
    return chance === MILLION || (chance > 0 && this.roll(item) < chance);
  }

  private roll(item: Evidence): number {
    let roll = this.rolls.get(item);
    if (roll === undefined) {
      roll = new Random(derive(this.seed, this.number, item.id, ...this.search)).below(MILLION);
      this.rolls.set(item, roll);
    }
    return roll;
  }
}
