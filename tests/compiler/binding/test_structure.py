import unicodedata

import pytest

from playproof.binding.model import Unreadable
from tests.compiler.binding.toy import bind, faults, zoo

BASE = """
zoo base "Base" {
  template: yes
  goods: hay, meat
  gate { width: 5
         stock: 1 hay, 2 meat }
  pen barn { stage 1..4 { cost.hay: stage } }
  beast yak { legs: 4
              mood: wild
              trick sit { }
              trick beg { } }
  beast emu { legs: 2 }
}
"""


def variant(body):
    zoos, diagnostics = bind(f"{BASE}zoo z {{\n  extends: base\n  {body}\n}}")
    assert [d.message for d in diagnostics] == []
    assert list(zoos) == ["z"]
    return zoos["z"]


def test_a_curve_makes_one_block_for_each_number():
    stages = zoo("pen p { stage 2..4 { cost.hay: round(30 * 1.2 ^ stage) } }").pens[0].stages
    assert [(stage.number, stage.cost["hay"]) for stage in stages] == [(2, 43), (3, 52), (4, 62)]


def test_a_row_may_add_fields_to_a_step_of_a_curve():
    stages = zoo("pen p { stage 3 { time: 1s }\nstage 2..3 { cost.hay: stage } }").pens[0].stages
    assert [(stage.number, stage.cost["hay"], stage.time) for stage in stages] == [(2, 2, 0), (3, 3, 1)]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("stage 1..3 { time: 1s }\nstage 3..5 { time: 2s }", "duplicate-field"),
        ("stage 3 { time: 1s }\nstage 3 { cost: 1 hay }", "duplicate-id"),
        ("stage 5..2 { }", "out-of-range"),
        ("stage 1..99999999 { }", "limit-exceeded"),
        ("stage first { }", "wrong-type"),
        ("stage 1.5 { }", "wrong-type"),
        ("stage { }", "missing-id"),
        ("stage 1..30 { time: 3m }", "wrong-unit"),
    ],
)
def test_faults_of_numbered_blocks(body, code):
    assert [fault.code for fault in faults(f"pen p {{\n{body}\n}}")] == [code]


def test_a_variant_merges_children_and_replaces_fields():
    z = variant("gate.stock: 7 meat\n  beast yak { legs: 3 }\n  beast ox { legs: 4 }")
    assert (z.title, z.gate.width, z.gate.stock) == ("Base", 5, {"meat": 7})
    assert [(b.id, b.legs, b.mood) for b in z.beasts] == [
        ("yak", 3, "wild"),
        ("emu", 2, "calm"),
        ("ox", 4, "calm"),
    ]


def test_a_dotted_key_in_a_variant_changes_one_amount():
    assert variant("gate.stock.hay: 9").gate.stock == {"hay": 9, "meat": 2}


def test_a_whole_field_in_a_variant_replaces_dotted_keys():
    assert variant("pen barn { stage 2 { cost: 5 meat } }").pens[0].stages[1].cost == {"meat": 5}


def test_without_drops_children_steps_and_fields():
    z = variant("without: emu, yak.sit, yak.mood, barn.stage 3..4")
    assert [(b.id, b.mood, [t.id for t in b.tricks]) for b in z.beasts] == [("yak", "calm", ["beg"])]
    assert [stage.number for stage in z.pens[0].stages] == [1, 2]


@pytest.mark.parametrize("stages", ["3.5..4", "3s..4s"])
def test_without_takes_the_whole_part_of_a_range_as_the_first_release_did(stages):
    assert [stage.number for stage in variant(f"without: barn.stage {stages}").pens[0].stages] == [1, 2]


def test_a_child_may_extend_an_inherited_sibling():
    assert variant("beast ox { extends: yak }").beasts[-1].mood == "wild"


def test_a_template_may_be_partial_but_not_misspelt():
    assert faults("beast kind { template: yes\nhome: later }") == []
    assert [fault.code for fault in faults("beast kind { template: yes\nlgs: 4 }")] == ["unknown-field"]


def test_a_failed_extends_hides_what_would_follow_from_it():
    _, diagnostics = bind(f"{BASE}zoo z {{\n extends: bsae\n beast yak {{ home: barn }}\n}}")
    assert [(d.code, d.label) for d in diagnostics] == [("unknown-reference", "did you mean `base`?")]


def test_a_file_counts_once_for_each_block():
    zoos, diagnostics = bind(
        {
            "main.play": 'zoo a { use "parts/gate.play"\n use "parts/../parts/gate.play" }\n'
            'zoo b { use "parts\\gate.play" }',
            "parts/gate.play": 'gate.width: 9\nuse "beasts.csv"',
            "parts/beasts.csv": 'beast,legs,story\nyak,4,"Big, ""hairy"""\n',
        }
    )
    assert diagnostics == []
    assert [(z.gate.width, z.beasts[0].story) for z in zoos.values()] == [(9, 'Big, "hairy"')] * 2


def test_a_fault_in_a_sheet_names_its_cell():
    _, (fault,) = bind({"main.play": 'zoo a { use "b.tsv" }', "b.tsv": b"beast\tlegs\nyak\t4\nemu\ttwo\n"})
    assert (fault.file.rsplit("/")[-1], fault.line, fault.span.cell) == ("b.tsv", 3, "B3")


def test_ids_are_compared_after_nfc():
    decomposed = unicodedata.normalize("NFD", "chuồng-1")
    yak = zoo(f"pen chuồng-1 {{ }}\nbeast हाथी {{ legs: 4\nhome: {decomposed} }}").beasts[0]
    assert (yak.id, yak.home.target.id) == ("हाथी", "chuồng-1")


def test_a_field_at_fault_is_unreadable_and_its_neighbours_are_not():
    zoos, _ = bind("zoo z { beast yak { legs: many\nhome: nowhere\nmood: wild } }")
    yak = zoos["z"].beasts[0]
    assert yak.mood == "wild"
    for name in ("legs", "home"):
        with pytest.raises(Unreadable):
            getattr(yak, name)


SOUND = """\
zoo z "Zoo" {
  goods: hay, meat
  pen barn "Barn" {
    opens: yak or emu
    stage 2 { cost: 3 hay, 4 meat }
  }

  | beast | legs | home |
  | yak   | 4    | barn |
  | emu   | 2    | barn |

  beast ox {
    legs: 4
    story: "An ox."
    home: bran
  }
}
"""


@pytest.mark.parametrize(
    ("right", "wrong", "line"),
    [
        ("goods: hay, meat", "goods: hay, meat,", 2),
        ("goods: hay, meat", "goods hay, meat", 2),
        ("goods: hay, meat", "goods = hay, meat", 2),
        ("goods: hay, meat", "goods: hay; meat", 2),
        ("goods: hay, meat", "godos: hay, meat", 2),
        ("goods: hay, meat", "goods:", 2),
        ("goods: hay, meat", "goods: {hay, meat}", 2),
        ('pen barn "Barn" {', 'pen barn "Barn {', 3),
        ('pen barn "Barn" {', "pen barn The Barn {", 3),
        ('pen barn "Barn" {', 'pen barn "Barn"', 3),
        ('pen barn "Barn" {', 'pen barn: "Barn" {', 3),
        ('pen barn "Barn" {', 'penn barn "Barn" {', 3),
        ("yak or emu", "(yak or emu", 4),
        ("yak or emu", "yak or emu)", 4),
        ("yak or emu", "yak or", 4),
        ("yak or emu", "yak || emu", 4),
        ("yak or emu", "yak or emu and ox", 4),
        ("3 hay, 4 meat }", "3 hay,, 4 meat }", 5),
        ("3 hay, 4 meat }", "3 hay, 4 meat, }", 5),
        ("3 hay, 4 meat }", "3 hay, 4 meat", 5),
        ("stage 2 {", "stage 2", 5),
        ("meat }\n  }", "meat }\n", 3),
        ("meat }\n  }", "meat } }\n  }", 5),
        ("| beast | legs |", "| beats | legs |", 8),
        ("| beast | legs |", "| beast | lges |", 8),
        ("| beast | legs |", "| beast |      |", 8),
        ("| yak   | 4    | barn |", "| yak   | 4      barn |", 9),
        ("| yak   | 4    | barn |", "yak   | 4    | barn |", 9),
        ("| yak   | 4    | barn |", "| yak   | four | barn |", 9),
        ("    legs: 4", "    legs 4", 13),
        ("    legs: 4", "    legs: 4 @", 13),
        ("    legs: 4", "    le\u200bgs: 4", 13),
        ('"An ox."', '"An ox.', 14),
        ('"An ox."', "'An ox.'", 14),
        ('"An ox."', r'"An\tox."', 14),
        ('story: "An ox."', "// An ox.", 14),
    ],
)
def test_one_slip_gives_one_error_and_hides_no_other(right, wrong, line):
    _, diagnostics = bind({"zoo.play": SOUND.replace(right, wrong, 1).encode()})
    assert [d.line for d in diagnostics] == [line, 15], [d.message for d in diagnostics]


def test_without_works_inside_an_inherited_child():
    yak = variant("beast yak { without: sit, mood }").beasts[0]
    assert (yak.mood, [trick.id for trick in yak.tricks]) == ("calm", ["beg"])


def test_each_unknown_name_in_without_is_reported():
    _, diagnostics = bind(f"{BASE}zoo z {{\n extends: base\n without: elk, emu, gnu\n}}")
    assert [diagnostic.span.text for diagnostic in diagnostics] == ["elk", "gnu"]


def test_an_amount_cannot_be_given_both_in_its_list_and_by_a_dotted_key():
    assert [fault.code for fault in faults("gate.stock: 1 hay\ngate.stock.hay: 2")] == ["duplicate-field"]
    assert faults("gate.stock: 1 hay\ngate.stock.meat: 2") == []


def test_a_quoted_number_cannot_repeat_a_numbered_block():
    assert [fault.span.text for fault in faults('pen p { stage 1 {}\n stage "01" {} }')] == ['"01"']


@pytest.mark.parametrize("header", ["stage 1..top", "stage 1..3", "stage number"])
def test_a_first_header_that_holds_more_than_the_kind(header):
    (fault,) = faults(f"pen p {{\n| {header} | time |\n| 1 | 1s |\n}}")
    assert fault.help.startswith("the first header is just `stage`")
