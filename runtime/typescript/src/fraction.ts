/** Exact numbers, for expressions and scores. */

import { Refused } from "./errors.js";

const MAX_EXPONENT = 1000n;
const MAX_BITS = 20_000;

function magnitude(number: bigint): bigint {
  return number < 0n ? -number : number;
}

export class Fraction {
  readonly top: bigint;
  readonly bottom: bigint;

  constructor(top: bigint | number, bottom = 1n) {
    if (bottom === 0n) throw new Refused("bad_expression", "this divides by zero");
    let [divisor, rest] = [magnitude(BigInt(top)), magnitude(bottom)];
    while (rest) [divisor, rest] = [rest, divisor % rest];
    this.top = BigInt(top) / (bottom < 0n ? -divisor : divisor);
    this.bottom = magnitude(bottom) / divisor;
  }

  private get bits(): number {
    return (magnitude(this.top) | this.bottom).toString(2).length;
  }

  bounded(): Fraction {
    if (this.bits <= MAX_BITS) return this;
    throw new Refused("bad_expression", "this number has too many digits to work with");
  }

  negated(): Fraction {
    return new Fraction(-this.top, this.bottom);
  }

  plus(other: Fraction): Fraction {
    return new Fraction(this.top * other.bottom + other.top * this.bottom, this.bottom * other.bottom);
  }

  times(other: Fraction): Fraction {
    return new Fraction(this.top * other.top, this.bottom * other.bottom);
  }

  over(other: Fraction): Fraction {
    return new Fraction(this.top * other.bottom, this.bottom * other.top);
  }

  power(exponent: Fraction): Fraction {
    const times = magnitude(exponent.top);
    if (exponent.bottom !== 1n || times > MAX_EXPONENT || this.bits * Number(times) > MAX_BITS) {
      throw new Refused("bad_expression", "this exponent is not whole, or this power is too large");
    }
    const [top, bottom] = [this.top ** times, this.bottom ** times];
    return exponent.top < 0n ? new Fraction(bottom, top) : new Fraction(top, bottom);
  }

  floor(): Fraction {
    return new Fraction(this.top / this.bottom - (this.top % this.bottom < 0n ? 1n : 0n));
  }

  /** Negative, zero or positive, as this is less, equal or more. */
  compare(other: Fraction): number {
    return Number(this.top * other.bottom - other.top * this.bottom);
  }
}
