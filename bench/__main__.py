"""`python -m bench [TOPIC...]` runs the benchmarks and prints the table in docs/performance.md."""

import importlib
import pkgutil
import sys

import bench
from bench.harness import Skipped

VERDICTS = {True: "met", False: "**missed**", None: ""}


def main(wanted: list[str]) -> int:
    modules = {
        module.name: importlib.import_module(f"bench.{module.name}")
        for module in pkgutil.iter_modules(bench.__path__)
        if module.name != "__main__" and (module.name in wanted or not wanted)
    }
    topics = {name: module for name, module in modules.items() if hasattr(module, "measure")}
    if unknown := [name for name in wanted if name not in topics]:
        print(f"no such benchmark: {', '.join(unknown)}", file=sys.stderr)
        return 2
    print("| Topic | What | Measured | Target | |\n| --- | --- | --- | --- | --- |")
    for name, module in topics.items():
        if getattr(module, "ONLY_WHEN_NAMED", False) and not wanted:
            continue
        try:
            for row in module.measure():
                print(
                    f"| {name} | {row.what} | {row.measured} | {row.target} | {VERDICTS[row.met]} |",
                    flush=True,
                )
        except Skipped as reason:
            print(f"| {name} | skipped: {reason} | | | |", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
