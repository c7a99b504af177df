/** The only source of chance: Mulberry32, seeded through SHA-256 so that ports agree bit for bit. */

import { sha256 } from "./sha256.js";

const RANGE = 2 ** 32;

/** A 32-bit seed: the first four bytes, big-endian, of the SHA-256 of the parts joined by `/`. */
export function derive(...parts: (number | string)[]): number {
  return (sha256(parts.join("/"))[0] ?? 0) >>> 0;
}

export class Random {
  constructor(private state: number) {}

  /** The next 32 bits. */
  next(): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return (bits ^ (bits >>> 14)) >>> 0;
  }

  /** One of 0 to `bound` - 1. Draws past the last whole multiple are thrown away, to avoid bias. */
  below(bound: number): number {
    const limit = RANGE - (RANGE % bound);
    let bits = this.next();
    while (bits >= limit) bits = this.next();
    return bits % bound;
  }
}
