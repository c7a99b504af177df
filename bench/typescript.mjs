// Reads a job from bench/typescript.py, and prints the least CPU seconds that its messages took.
import assert from "node:assert";
import { readFileSync } from "node:fs";
import { Host, loadTables } from "../runtime/typescript/dist/esm/index.js";

const { tables, before, messages, rounds } = JSON.parse(readFileSync(0, "utf8"));
const loaded = loadTables(tables);
const times = Array.from({ length: rounds }, () => {
  const host = new Host(loaded);
  assert(before.every((message) => host.handle(message).ok));
  const started = process.cpuUsage();
  assert(messages.every((message) => host.handle(message).ok));
  const { user, system } = process.cpuUsage(started);
  return (user + system) / 1e6;
});
console.log(Math.min(...times));
