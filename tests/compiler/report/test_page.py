"""The report as a file. What a browser makes of it is in test_browser.py."""

import csv
import re
from xml.etree import ElementTree

import pytest

from playproof_runtime.errors import Refused
from tests.compiler.maze.matches import source
from tests.compiler.report.content import HOSTILE, all_games
from tests.compiler.report.reading import Page, reported
from tests.compiling import fair_case, playproof, write_files
from tests.shared import ROOT


def test_hostile_titles_change_no_tag_and_nothing_is_fetched(tmp_path):
    (_, tame), (status, hostile) = (reported(tmp_path, all_games(title)) for title in ("Tame", HOSTILE))
    assert status == 0
    assert [tag for tag, _ in hostile.tags] == [tag for tag, _ in tame.tags]
    assert hostile.text.count(HOSTILE) == tame.text.count("Tame") > 20
    links = [
        value for _, attributes in hostile.tags for key, value in attributes.items() if key in ("href", "src")
    ]
    assert links == ["#findings", "#part-1", "#part-2", "#part-3", "#contents", "#finding-1"]
    assert not re.search(r"url\(|@import|https?:", hostile.text)


def test_titles_stay_text_in_svg_and_csv(tmp_path):
    write_files(tmp_path, {"content.play": all_games(HOSTILE)})
    picture = ElementTree.fromstring(playproof("maze", tmp_path, "--format", "svg").out)
    assert [element.tag for element in picture.iter() if element.tag.endswith(("script", "img"))] == []
    assert HOSTILE in picture[0].text
    write_files(tmp_path, {"content.play": all_games("=1+1").replace("sawmill", '"@sum"')})
    cells = {
        cell
        for row in csv.reader(playproof("solve", tmp_path, "--format", "csv").out.splitlines())
        for cell in row
    }
    assert "'@sum" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "@"))]


def test_each_part_opens_with_its_verdict(tmp_path):
    findings, case, match, castle = reported(tmp_path, all_games("Tame"))[1].verdicts
    assert findings.endswith("1 warning.")
    assert case == "Warning Only 85.7375% of the games that players get can be won."
    assert re.match(r"\w+ The Seeker wins [\d.]+% of 6 matches", match)
    assert castle.startswith("Passes The targets can be met in ")


def test_a_broken_block_shows_its_source_and_spares_the_others(tmp_path):
    status, page = reported(
        tmp_path, fair_case("a").replace("culprit: cook", "culprit: cock") + fair_case("b")
    )
    assert status == 1
    assert "content.play:2:12" in page.text and "culprit: cock" in page.text
    assert "not analysed" in page.verdicts[1] and "can be won" in page.verdicts[2]


def links_of_parts(path):
    """For each part, the codes of the findings that it links to."""
    text = path.read_text(encoding="utf-8")
    codes = dict(re.findall(r'(?s)<details id="(finding-\d+)".*?<small>(.*?)</small>', text))
    parts = text.split('<section id="part-')[1:]
    return [[codes[id] for id in re.findall(r'href="#(finding-\d+)"', part)] for part in parts]


def test_a_part_links_to_its_own_findings_and_warnings_make_it_amber(tmp_path):
    files = {
        "a.play": fair_case("a").replace("culprit: cook", "culprit: cock"),
        "b.play": fair_case("b").replace("deal: fair", "deal: raw") + fair_case("c"),
        "d.play": fair_case("d") + "policy { red_herrings: 5..6 }",
    }
    playproof("report", write_files(tmp_path, files), "-o", tmp_path / "report.html")
    words = [verdict.split()[0] for verdict in Page(tmp_path / "report.html").verdicts]
    assert words == ["Fails", "Broken", "Warning", "Passes", "Warning"]
    assert links_of_parts(tmp_path / "report.html") == [
        ["unknown-reference"],
        ["unwinnable-deals"],
        [],
        ["clue-count"],
    ]


def test_a_block_that_fails_a_check_is_not_called_good(tmp_path):
    rule = "rule r { each: suspect\n require: case.id == b }"
    _, page = reported(tmp_path, fair_case("a") + fair_case("b") + rule)
    assert [verdict.partition(". ")[0] for verdict in page.verdicts[1:]] == [
        "Fails It has 2 errors",
        "Fails Its source has 2 errors elsewhere",
    ]


@pytest.mark.parametrize("name", sorted({path.stem for path in ROOT.glob("gallery/*.play")} - {"playproof"}))
def test_unfair_content_is_reported_with_its_fault(tmp_path, name):
    playproof("report", ROOT / "gallery" / f"{name}.play", "-o", tmp_path / "report.html", "--matches", 6)
    page = Page(tmp_path / "report.html")
    assert len(page.verdicts) == 2
    assert re.search("can never be won|Only|careless|not analysed|error|every way out", page.verdicts[1])


def test_compiled_tables_and_any_number_of_workers_give_the_same_parts(tmp_path):
    _, alone = reported(tmp_path, "".join(fair_case(f"day{day}") for day in range(8)))
    playproof("compile", tmp_path, "-o", tmp_path / "tables.json")
    playproof("report", tmp_path / "tables.json", "-o", tmp_path / "spread.html", "--workers", 2)
    assert Page(tmp_path / "spread.html").tags == alone.tags


def test_a_lost_worker_is_no_verdict_on_the_content(tmp_path, monkeypatch):
    def lost(*_, **__):
        raise Refused("worker_lost", "a worker process was killed")

    monkeypatch.setattr("playproof.detective.report.prove", lost)
    ran = playproof("report", write_files(tmp_path, {"a.play": fair_case()}), "-o", tmp_path / "report.html")
    assert "a worker process was killed" in ran.err and ran.status
    assert not (tmp_path / "report.html").exists()


def test_content_is_never_overwritten(tmp_path):
    case = write_files(tmp_path, {"case.play": fair_case()}) / "case.play"
    assert playproof("report", case, "-o", case).status == 2
    assert case.read_text(encoding="utf-8") == fair_case()


def test_a_trapper_who_never_wins_has_no_share_of_captures(tmp_path):
    harmless = ("trapper.speed: 1mm/s", "trapper { ability scan {} }", "timer: 10min")
    words = reported(tmp_path, source(*harmless))[1].words
    assert "The Seeker wins 100.0%" in words and "are captures" not in words
