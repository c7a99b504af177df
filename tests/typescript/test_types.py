"""`compile --types`, with the TypeScript compiler as the judge."""

import json
import re

from tests.compiling import playproof
from tests.shared import ROOT

GAME = """\
import { Host, Investigation, loadTables } from "playproof-runtime";
import type { Cases, GameId } from "./ids.js";

const tables = loadTables<Cases>("");
const game = Investigation.start(tables.get("skerry_point"), 7);
const found: Cases["skerry_point"]["evidence"][] = game.search("cottage", "quick").found;
game.present("ines", [...found, "spanner"]);
for (const suspect of game.view().suspects) game.ask(suspect.id, "Why?");
const id: GameId = "first_contact";
new Host(tables).handle({ do: "start", id });
Investigation.start(loadTables("").get("anything"), 7).ask("anyone", "Why?");
"""
MISTAKES = [
    'tables.get("skerry_pont");',
    'tables.get("first_contact");',
    'game.ask("inez", "Why?");',
    'game.accuse("ada");',
    'game.search("cotage", "quick");',
    'game.search("cottage", "deep");',
    'game.present("ines", ["spaner"]);',
    'game.ask("ines", "Why?").topics.includes("alibbi");',
    'game.ask("ines", "Why?").bonus === "folowup";',
    'game.view({ language: "xx" });',
    'Investigation.start(tables.get("skerry_point"), 7, { language: "xx" });',
    'Investigation.load(tables.get("skerry_point"), {}).accuse("inez");',
    'const other: GameId = "outpots";',
]


def test_a_misspelt_id_fails_to_compile_and_a_right_one_does_not(tool, tmp_path):
    content = ["detective/skerry_point.play", "detective/kestrel_ridge.play", "castles/outpost.play"]
    ran = playproof("compile", *(ROOT / "cases" / path for path in content), "--types", tmp_path / "ids.ts")
    assert ran.status == 0
    (tmp_path / "game.ts").write_text(GAME + "\n".join(MISTAKES), encoding="utf-8")
    options = {"strict": True, "noEmit": True, "module": "preserve", "target": "ES2022", "lib": ["ES2022"]}
    options |= {
        "skipLibCheck": True,
        "paths": {"playproof-runtime": [str(ROOT / "runtime/typescript/src/index.ts")]},
    }
    (tmp_path / "tsconfig.json").write_text(json.dumps({"compilerOptions": options}), encoding="utf-8")
    printed = tool("tsc", "--project", tmp_path).stdout
    first = GAME.count("\n") + 1
    wrong = re.findall(r"(\w+)\.ts\((\d+),\d+\): error", printed)
    assert wrong == [("game", str(first + place)) for place in range(len(MISTAKES))], printed
