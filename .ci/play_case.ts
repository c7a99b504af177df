// Plays a case with the installed npm package. Its argument is the text of the tables.
import { Host, Investigation, loadTables } from "playproof-runtime";
import type { Cases } from "./ids.js";

declare const process: { argv: string[] };

const tables = loadTables<Cases>(process.argv[2]);
const game = Investigation.start(tables.get("skerry_point"), 7);
const { found } = game.search("lamp_room", "thorough");
// @ts-expect-error: the packed declarations must know the ids
found.includes("spaner");
const reply = new Host(tables).handle({ do: "load", save: game.save() });
if (!found.includes("spanner") || !reply.ok || reply.ap !== game.ap) throw new Error(JSON.stringify([found, reply]));
