// Reads a job from bench/typescript.py, and prints the least seconds that its messages took.
import assert from "node:assert";
import { readFileSync } from "node:fs";
import { Host, loadTables } from "../runtime/typescript/dist/esm/index.js";

const { tables, before, messages, rounds } = JSON.parse(readFileSync(0, "utf8"));
const loaded = loadTables(tables);
const times = Array.from({ length: rounds }, () => {
  const host = new Host(loaded);
  assert(before.every((message) => host.handle(message).ok));
  const started = performance.now();
  assert(messages.every((message) => host.handle(message).ok));
  return (performance.now() - started) / 1000;
});
console.log(Math.min(...times));
