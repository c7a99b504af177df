"""Mistakes put into the original castle. Each must give one finding, in its own place."""

import pytest

from playproof.output.text import render_text
from tests.compiling import checked, playproof, write_files
from tests.shared import CASES
from tests.starters import starter

FOLDER = CASES / "castles" / "highmoor"
NAMES = ("goals.play", "economy.play", "levels/croft.csv", "levels/keep.csv", "levels/library.csv")
GOALS, ECONOMY, CROFT, KEEP, LIBRARY = NAMES

# Each is a file, the text there, and what it becomes.
KEEP_20 = GOALS, "targets: keep 3", "targets: keep 20"
EXPENSIVE_KEEP = KEEP, "2700,4700", "2700,47000"
TECH_CYCLE = ECONOMY, "| library 3  ", "| swordsmith "
NO_COLON = ECONOMY, "cooldown: 1h", "cooldown 1h"
OPEN_BRACKET = ECONOMY, "cost.stone: round(12 * 1.26 ^ level)", "cost.stone: round(12 * 1.26 ^ level))"


def edited(*edits):
    files = {name: (FOLDER / name).read_text(encoding="utf-8") for name in NAMES}
    lines = []
    for name, old, new in edits:
        assert files[name].count(old) == 1, old
        lines.append((name.rpartition("/")[2], files[name].partition(old)[0].count("\n") + 1))
        files[name] = files[name].replace(old, new)
    return {name: text.encode() for name, text in files.items()}, lines


def places(diagnostics):
    return [(found.file.replace("\\", "/").rpartition("/")[2], found.line) for found in diagnostics]


def errors(*edits):
    return checked(edited(*edits)[0]).errors


@pytest.mark.parametrize(
    ("edit", "code", "words"),
    [
        (KEEP_20, "no-such-level", "there is no keep 20: its top level is 8"),
        (TECH_CYCLE, "requirement-cycle", "bellows -> swordsmith -> bellows"),
        ((LIBRARY, "4,240,390,90,2,1:15:00\n", ""), "level-gap", "has no level 4"),
        ((CROFT, "0:16:00,135", "0:16:00,"), "incomplete-level", "no `capacity` at level 5"),
        ((GOALS, "30 swordsman", "3000 swordsman"), "housing-too-small", "housing holds 980 at most"),
        ((GOALS, "longbow, 10 archer", "longbow 3, 10 archer"), "bad-requirement", "is a tech"),
        ((ECONOMY, "produces: iron", "produces: iorn"), "unknown-reference", "`iorn`"),
        (
            (ECONOMY, "units: 4 spearman", "units: 4000 spearman"),
            "unstaffable-mission",
            "can never be staffed",
        ),
        ((ECONOMY, "350..550 stone, 400..700 iron", "350..400 stone"), "losing-mission", "sum to 375"),
        ((LIBRARY, "430,700", "43,700"), "cheaper-level", "43 wood, down from 240"),
        ((LIBRARY, "2:10:00", "0:10:00"), "cheaper-level", "is faster than level 4"),
        ((CROFT, "1:00:00,350", "1:00:00,35"), "falling-output", "room for 35 food, down from 260"),
        ((ECONOMY, "4min * 1.3 ^ level", "4min * 0.9 ^ level"), "cheaper-level", "storehouse 3 is faster"),
        ((LIBRARY, "6,760,1240,320,3,3:45:00", "6,70,110,20,1,0:20:00"), "copied-level", "to level 2"),
        ((ECONOMY, "1400 wood", "99999 wood"), "unreachable-purchase", "waterwheel can never start"),
    ],
)
def test_one_mistake_is_one_finding_on_its_line(edit, code, words):
    files, lines = edited(edit)
    if edit[0] != GOALS:
        del files[GOALS]  # the economy alone, which spares planning its castles
    result = checked(files)
    assert [found.code for found in result.diagnostics] == [code], render_text(result)
    assert places(result.diagnostics) == lines
    assert words in result.diagnostics[0].message


def test_a_cost_above_every_store_is_one_error_for_all_the_castles_that_it_stops():
    (found,) = errors(EXPENSIVE_KEEP)
    assert found.message == "keep 6 costs 47,000 stone, and the store holds 21,600 at most"
    assert found.notes == (
        "castle `festival` has the target keep 8",
        "keep 8 comes after keep 6",
        found.message,
        "the same stops `old_seat`",
    )


def test_a_store_that_cannot_hold_the_price_of_its_own_next_level():
    (found,) = errors((ECONOMY, "cost.wood: round(40 * 1.3 ^ level)", "cost.wood: round(40 * 1.8 ^ level)"))
    assert (
        found.message
        == "storehouse 6 costs 1,360 wood, and the store holds 1,250 at most before storehouse 6"
    )


def test_a_resource_that_nothing_gives():
    (found,) = errors((ECONOMY, ", 40..60 renown", ""))
    assert found.message == "keep 8 costs 100 renown, the castle starts with 0, and nothing gives renown"


def test_a_cycle_through_levels_names_each_link():
    (found,) = errors((KEEP, "0:30:00,", "0:30:00,tavern 5"))
    assert set(found.notes) == {
        "keep 2 requires tavern 5",
        "tavern 5 comes after tavern 3",
        "tavern 3 requires keep 2",
    }


def test_five_independent_mistakes_are_five_errors_and_nothing_is_written(tmp_path):
    files, lines = edited(KEEP_20, (KEEP, "7500,13000", "7500,130000"), TECH_CYCLE, NO_COLON, OPEN_BRACKET)
    result = checked(files)
    assert sorted(places(result.diagnostics)) == sorted(lines), render_text(result)
    output = write_files(tmp_path, files) / "tables.json"
    output.write_text("earlier")
    assert playproof("compile", tmp_path / GOALS, "-o", output).status == 1
    assert output.read_text() == "earlier"


@pytest.mark.parametrize(
    "edit",
    [
        (ECONOMY, "stores: wood, stone, iron", "stroes: wood, stone, iron"),
        (ECONOMY, "    produces: stone\n", ""),
        (ECONOMY, "levels/croft.csv", "levels/craft.csv"),
        (ECONOMY, "50 * round(6", "50 * rond(6"),
        (ECONOMY, "40..60 renown", "40..60 renwon"),
        (ECONOMY, "resources: wood, stone,", "resources wood, stone,"),
        (ECONOMY, "produces: iron", "makes: iron"),
        (CROFT, "time,capacity", "time,beds"),
        (GOALS, "croft 6", "croft 60"),
        (GOALS, "stock: 900 wood", "stock: 900 food"),
    ],
)
def test_nothing_follows_on_from_a_broken_part(edit):
    result = checked(edited(edit)[0])
    assert len(result.diagnostics) == 1, render_text(result)


def test_the_policy_sets_the_thresholds():
    dip, trade = (LIBRARY, "430,700", "230,700"), (ECONOMY, "cost: 400 wood", "cost: 1100 wood")
    policy = (
        GOALS,
        'use "economy.play"',
        'use "economy.play"\npolicy {\n level_fall: 5%\n mission_return: 90%\n}',
    )
    assert len(checked(edited(dip, trade)[0]).warnings) == 2
    assert not checked(edited(dip, trade, policy)[0]).diagnostics


@pytest.mark.parametrize(
    ("lines", "advice"),
    [
        (
            "queue builders { slots: 2 }",
            ["for 2 builders, write `queue build { slots: 2 }`; or write `queue: builders`"],
        ),
        ("queue build { slots: 2 }\n queue yard { slots: 2 }", ["write `queue: yard`"]),
        ("queue yard {}\n unit mule { time: 1s\n queue: yard }", []),
    ],
)
def test_a_queue_that_nothing_uses(lines, advice):
    found = checked(starter("castle", "resources:", f"{lines}\n resources:")).diagnostics
    assert [each.help.partition(" in each")[0] for each in found if each.code == "unused-queue"] == advice
