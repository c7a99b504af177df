// Reads jobs of `[tables, messages]` from standard input. Prints each job's replies, or its tables' refusal.
import { readFileSync } from "node:fs";
import { Host, loadTables, Refused } from "../../runtime/typescript/src/index.js";

function play([tables, messages]: [unknown, unknown[]]): unknown {
  try {
    const host = new Host(loadTables(tables));
    return messages.map((message) => host.handle(message));
  } catch (error) {
    if (error instanceof Refused) return error.reply();
    throw error;
  }
}

process.stdout.write(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(play)));
