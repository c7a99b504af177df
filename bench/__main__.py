"""Runs the benchmarks, and prints the tables of docs/performance.md. Guards and missed targets go to standard error."""

import argparse
import importlib
import pkgutil
import re
import sys
import time
from collections.abc import Iterable, Iterator
from types import ModuleType

import bench
from bench.harness import ROOT, Row, Skipped

PAGE = ROOT / "docs" / "performance.md"
HEADER = "| What | Measured |\n| --- | --- |\n"


def topics() -> dict[str, ModuleType]:
    names = [module.name for module in pkgutil.iter_modules(bench.__path__) if module.name != "__main__"]
    modules = {name: importlib.import_module(f"bench.{name}") for name in names}
    return {name: module for name, module in modules.items() if hasattr(module, "measure")}


def marker(topic: str) -> str:
    return f"<!-- python -m bench {topic} -->\n\n"


def with_table(page: str, topic: str, lines: Iterable[str]) -> str:
    """The page, with these rows in place of the table below the topic's marker."""
    before, after = page.split(marker(topic))
    return before + marker(topic) + HEADER + "".join(lines) + re.sub(r"\A(\|.*\n)*", "", after)


def page_lines(rows: Iterable[Row]) -> Iterator[str]:
    for row in rows:
        if not row.on_page or row.met is False:
            verdict = {True: f" (met: {row.target})", False: f" (MISSED: {row.target})", None: ""}[row.met]
            print(f"  {row.what}: {row.measured}{verdict}", file=sys.stderr)
        if row.on_page:
            yield f"| {row.what} | {row.measured} |\n"


def run(topic: str, rows: Iterable[Row], write: bool) -> None:
    """A topic that stops early is not written, so that the page loses no row."""
    print(f"\n{marker(topic)}{HEADER}", end="", flush=True)
    started, lines = time.perf_counter(), []
    try:
        for line in page_lines(rows):
            print(line, end="", flush=True)
            lines.append(line)
    except Skipped as reason:
        print(f"  The rest of {topic} is skipped: {reason}", file=sys.stderr)
        return
    print(f"  {topic} took {time.perf_counter() - started:.0f} s", file=sys.stderr)
    if write and lines:
        PAGE.write_text(with_table(PAGE.read_text(encoding="utf-8"), topic, lines), encoding="utf-8")


def main() -> None:
    modules = topics()
    parser = argparse.ArgumentParser("python -m bench", description=__doc__)
    parser.add_argument("topic", nargs="*", help=f"any of: {', '.join(modules)}")
    parser.add_argument("--write", action="store_true", help="also put the tables into the page")
    options = parser.parse_args()
    if unknown := [name for name in options.topic if name not in modules]:
        parser.error(f"no such topic: {', '.join(unknown)}")
    usual = [name for name, module in modules.items() if not getattr(module, "ONLY_WHEN_NAMED", False)]
    for name in options.topic or usual:
        run(name, modules[name].measure(), options.write and name in usual)


if __name__ == "__main__":
    main()
