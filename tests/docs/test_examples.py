"""Runs each page of the manual from top to bottom, in a folder that holds the example content.

| Fence | What happens |
| --- | --- |
| `play` | It is saved, and must check without errors |
| any, with `file=NAME` | It is only saved, under that name |
| `diff file=NAME` | Its `-` lines are replaced by its `+` lines in that file |
| `console` | Each `$` line is run, and must print the lines below it; `…` stands for anything |
| `python` | It is run, and must print the `# …` comments that follow its `print` calls |
"""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from tests.compiling import playproof
from tests.shared import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("*/README.md"))]
PAGES = [page for page in PAGES if not page.parent.name.startswith(".")]
FENCE = re.compile(r"^```(\w*)([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def assert_shows(shown, printed):
    rest = " ".join(printed.split())
    for piece in filter(None, (" ".join(piece.split()) for piece in re.split("[…\n]", shown))):
        assert piece in rest, f"{piece!r} is not, or not next, in:\n{printed}"
        rest = rest.partition(piece)[2]


def run_command(command, shown):
    words, typed, output = shlex.split(command, comments=True), "", None
    if words[0] == "echo":
        typed, words = words[1] + "\n", words[3:]
    if words[-2] == "<":
        typed, words = Path(words[-1]).read_text(encoding="utf-8"), words[:-2]
    if words[-2] == ">":
        output, words = words[-1], words[:-2]
    assert words[0] == "playproof", command
    ran = playproof(*words[1:], stdin=typed)
    fails = re.search(r"^(error|FAIL)|: refused", shown, re.MULTILINE)
    assert ran.status == (1 if fails else 0), f"{command}\n{ran.out}{ran.err}"
    assert_shows(shown, ran.out + ran.err if ran.status == 0 else ran.err + ran.out)
    if output:
        Path(output).write_text(ran.out, encoding="utf-8")


def apply_edit(path, edit):
    lines = edit.splitlines(keepends=True)
    old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
    text = path.read_text(encoding="utf-8")
    assert text.count(old) == 1, f"{path} does not hold this once:\n{old}"
    path.write_text(text.replace(old, new), encoding="utf-8")


@each_page
def test_the_examples_do_what_the_page_says(page, tmp_path, monkeypatch, capsys):
    for folder in ("cases", "gallery"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, options, body in FENCE.findall(page.read_text(encoding="utf-8")):
        file = options.partition("file=")[2].strip()
        if file and language == "diff":
            apply_edit(Path(file), body)
        elif file:
            Path(file).parent.mkdir(parents=True, exist_ok=True)
            Path(file).write_text(body, encoding="utf-8")
        elif language == "play":
            Path("example.play").write_text(body, encoding="utf-8")
            run_command("playproof check example.play", "")
        elif language == "console":
            for step in re.split(r"^\$ ", body, flags=re.MULTILINE)[1:]:
                run_command(*step.split("\n", 1))
        elif language == "python" and "fragment" not in options:
            exec(compile(body, page.name, "exec"), names)
            assert_shows("\n".join(re.findall(r"print\(.*\)  # (.*)", body)), capsys.readouterr().out)


@each_page
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", page.read_text(encoding="utf-8")))
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme] == []
