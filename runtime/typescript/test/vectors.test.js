// The published vectors, read as any port would read them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { heuristicScore, scoreOf } from "../dist/esm/detective/judge.js";
import { Host, loadTables } from "../dist/esm/index.js";
import { digest } from "../dist/esm/json.js";
import { derive, Random } from "../dist/esm/rng.js";
import { fold, length, nfc, spellings } from "../dist/esm/text.js";

const read = (name) => readFileSync(new URL(`../../../conformance/${name}`, import.meta.url), "utf8");
const lines = (name) =>
  read(name)
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
const draws = (random, draw) => Array.from({ length: 8 }, () => draw(random));

// A case never shuffles.
const PRIMITIVES = {
  next: (state) => draws(new Random(state), (random) => random.next()),
  derive: (parts) => derive(...parts),
  below: ([state, bound]) => draws(new Random(state), (random) => random.below(bound)),
  fold,
  length: (text) => length(nfc(text)),
  judge: (exchange) => heuristicScore(...exchange),
  digest,
  spellings,
  score: scoreOf,
};

/** The reply, less the keys that the vector does not name. */
function restricted(reply, expected) {
  if (!reply || !expected || typeof reply !== "object" || typeof expected !== "object") return reply;
  if (Array.isArray(reply)) return reply.map((item, place) => restricted(item, expected[place]));
  const named = Object.entries(reply).filter(([key]) => Object.hasOwn(expected, key));
  return Object.fromEntries(named.map(([key, value]) => [key, restricted(value, expected[key])]));
}

for (const [name, primitive] of Object.entries(PRIMITIVES)) {
  test(name, () => {
    const vectors = JSON.parse(read("primitives.json"))[name];
    assert.ok(vectors.length);
    for (const { given, expect } of vectors)
      assert.deepEqual(primitive(given), expect, JSON.stringify(given));
  });
}

for (const [tables, transcript] of [
  ["tables.json", "detective.jsonl"],
  ["cases/tables.json", "cases/protocol.jsonl"],
  ["cases/tables.json", "cases/reloading.jsonl"],
]) {
  test(transcript, () => {
    const host = new Host(loadTables(read(tables)));
    for (const [place, { source, send, expect }] of lines(transcript).entries()) {
      if (source) host.source = () => loadTables(source);
      assert.deepEqual(restricted(host.handle(send), expect), expect, `line ${place + 1}`);
    }
  });
}
