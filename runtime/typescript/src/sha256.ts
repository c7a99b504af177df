/**
 * SHA-256, as in FIPS 180-4. WebCrypto's is asynchronous. Every roll needs a hash of a few bytes, and this one
 * reuses its buffers, where a general library spends most of its time making them.
 */

declare const TextEncoder: new () => { encodeInto(text: string, into: Uint8Array): { written: number } };

const BLOCK_BYTES = 64;
const PRIMES: number[] = [];
for (let number = 2; PRIMES.length < 64; number++) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}

/** The first 32 bits after the point. The roots are far enough from a boundary for any engine's rounding. */
const fraction = (root: number) => Math.floor((root % 1) * 2 ** 32) | 0;
const INITIAL = Int32Array.from(PRIMES.slice(0, 8), (prime) => fraction(Math.sqrt(prime)));
const ROUNDS = Int32Array.from(PRIMES, (prime) => fraction(Math.cbrt(prime)));

const encoder = new TextEncoder();
const shortText = buffer(4096);
const schedule = new Int32Array(64);
const state = new Int32Array(8);

/** The hash of the text in UTF-8, as eight words. The next call overwrites them. */
export function sha256(text: string): Int32Array {
  const room = 3 * text.length + 2 * BLOCK_BYTES;
  const { bytes, view } = room <= shortText.bytes.length ? shortText : buffer(room);
  const size = encoder.encodeInto(text, bytes).written;
  const end = Math.ceil((size + 9) / BLOCK_BYTES) * BLOCK_BYTES;
  bytes.fill(0, size, end)[size] = 0x80;
  view.setUint32(end - 8, Math.floor(size / 2 ** 29));
  view.setUint32(end - 4, size * 8);
  state.set(INITIAL);
  for (let start = 0; start < end; start += BLOCK_BYTES) compress(view, start);
  return state;
}

function buffer(size: number): { bytes: Uint8Array; view: DataView } {
  const bytes = new Uint8Array(size);
  return { bytes, view: new DataView(bytes.buffer) };
}

const at = (words: Int32Array, place: number) => words[place] ?? 0;
const rotated = (word: number, bits: number) => (word >>> bits) | (word << (32 - bits));

function compress(view: DataView, start: number): void {
  for (let round = 0; round < 16; round++) schedule[round] = view.getInt32(start + 4 * round);
  for (let round = 16; round < 64; round++) {
    const early = at(schedule, round - 15);
    const late = at(schedule, round - 2);
    schedule[round] =
      at(schedule, round - 16) +
      (rotated(early, 7) ^ rotated(early, 18) ^ (early >>> 3)) +
      at(schedule, round - 7) +
      (rotated(late, 17) ^ rotated(late, 19) ^ (late >>> 10));
  }
  let { 0: a = 0, 1: b = 0, 2: c = 0, 3: d = 0, 4: e = 0, 5: f = 0, 6: g = 0, 7: h = 0 } = state;
  for (let round = 0; round < 64; round++) {
    const choice = (rotated(e, 6) ^ rotated(e, 11) ^ rotated(e, 25)) + ((e & f) ^ (~e & g));
    const majority = (rotated(a, 2) ^ rotated(a, 13) ^ rotated(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    const mixed = (h + choice + at(ROUNDS, round) + at(schedule, round)) | 0;
    h = g;
    g = f;
    f = e;
    e = (d + mixed) | 0;
    d = c;
    c = b;
    b = a;
    a = (mixed + majority) | 0;
  }
  [a, b, c, d, e, f, g, h].forEach((word, place) => {
    state[place] = at(state, place) + word;
  });
}
