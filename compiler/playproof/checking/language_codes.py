"""The diagnostics of the language itself, which the parser and the binder raise."""

from playproof.checking.checks import Code, Example, block


def _error(name: str, summary: str, reason: str, bad: Example, good: Example) -> Code:
    return Code(name, "error", summary, reason, bad, good, is_integrity=True)


def _economy(*lines: str) -> str:
    return "\n".join(["", *block("economy farm", "resources: grain", *lines)])


def _unit(fields: str) -> str:
    return _economy("unit carter {", *(f"  {line}" for line in fields.split("\n")), "}")


_FARM = _economy()
_CARTER = _unit("time: 3min")

CODES = (
    _error(
        "syntax-error",
        "A line cannot be read.",
        "A line holds a field (`key: value`), the start or end of a block, a table's row or a `use`. "
        "Reading continues on the next line, so one run shows every such mistake.",
        "economy farm {\n  resources = grain\n}",
        _FARM,
    ),
    _error(
        "bad-encoding",
        "A file is not in UTF-8, or in UTF-16 with a byte order mark.",
        "The same bytes are different letters in different legacy encodings, so Playproof does not guess.",
        {"example.play": b'economy farm "Caf\xe9" { resources: grain }\n'},
        'economy farm "Café" { resources: grain }',
    ),
    Code(
        "look-alike-character",
        "warning",
        "A curly quote or a full-width sign is used in place of a plain one.",
        "Word processors and input methods insert these automatically. They are read as the plain ones, "
        "and `check --fix` replaces them.",
        "economy farm “Farm” { resources: grain }",
        'economy farm "Farm" { resources: grain }',
    ),
    _error(
        "ambiguous-number",
        "A number can be read in more than one way.",
        "`1,200` is 1200 in some countries and 1.2 in others, and `6:30` may be minutes or hours.",
        _unit("time: 1,200s"),
        _unit("time: 1200s"),
    ),
    Code(
        "possible-misread",
        "warning",
        "A value or a row is read in one way, but may have been meant in another.",
        "`15.000` is 15, a dash is zero, a struck-out row still counts, and an invisible character is no part "
        "of an id. Each could change the game unnoticed.",
        _unit("time: 15.000s"),
        _unit("time: 15000s"),
    ),
    _error(
        "mixed-and-or",
        "`and` and `or` are mixed without brackets.",
        "People read `a and b or c` in both ways, and the two give different games.",
        _unit("time: yes and no or yes"),
        _CARTER,
    ),
    _error(
        "ragged-row",
        "A row has more or fewer cells than its header.",
        "A lost bar would move every later value into the wrong column.",
        _economy("| unit   | title  | time |", "| carter | 3min |"),
        _economy("| unit   | title  | time |", "| carter |        | 3min |"),
    ),
    _error(
        "bad-sheet",
        "A sheet, or a cell of it, cannot be read with certainty.",
        "A formula with no result, an error value, a date in place of a duration or a value under no header "
        "would each put something into the game that nobody meant.",
        {"example.play": _economy('use "units.csv"'), "units.csv": "unit,time\ncarter,#REF!\n"},
        {"example.play": _economy('use "units.csv"'), "units.csv": "unit,time\ncarter,0:03:00\n"},
    ),
    _error(
        "unreadable-file",
        "A `use` or a field names a file that cannot be read.",
        "The path is relative to the file that holds it. On some systems, capitals matter.",
        {"example.play": 'use "fram.play"', "farm.play": _FARM},
        {"example.play": 'use "farm.play"', "farm.play": _FARM},
    ),
    _error(
        "use-outside-root",
        "A `use` or a field names a file outside the project.",
        "Content may come from anyone's pull request, and must not be able to read other files. "
        "The root is `--root`, or the nearest folder with a `playproof.play`, or the folder that was named.",
        'use "../farm.play"',
        {"example.play": 'use "farm.play"', "farm.play": _FARM},
    ),
    _error(
        "use-cycle",
        "Files use each other in a circle.",
        "Each would have to be read before the other.",
        {"example.play": 'use "farm.play"', "farm.play": 'use "example.play"'},
        {"example.play": 'use "farm.play"', "farm.play": _FARM},
    ),
    _error(
        "invalid-json",
        "A JSON file is broken, or is not content.",
        "JSON is read as content only in the shapes that the manual lists.",
        {"example.json": '{"name": "farm"}'},
        _FARM,
    ),
    _error(
        "limit-exceeded",
        "Content is larger than a limit allows.",
        "The limits are far above real use. They keep a mistake, or a hostile file, from blocking a build.",
        _economy("building mill {", "  level 2..1000000 { time: 1min }", "}"),
        _FARM,
    ),
    _error(
        "unknown-block",
        "A block is of a kind that does not belong here.",
        "If it were ignored, the game would lack something that you wrote.",
        _economy("unti carter { time: 3min }"),
        _CARTER,
    ),
    _error(
        "unknown-field",
        "A block has no field of this name.",
        "If a misspelt key were ignored, the default would apply. Data for the host goes in `meta`.",
        _unit("tiem: 3min"),
        _CARTER,
    ),
    _error(
        "missing-field",
        "A block lacks a field that has no default.",
        "The rules need this value, and no default would suit most games.",
        "economy farm { }",
        _FARM,
    ),
    _error(
        "duplicate-field",
        "A field is set twice in one block.",
        "One of the two would be lost. To replace a field on purpose, write a variant with `extends`.",
        _unit("time: 3min\ntime: 4min"),
        _CARTER,
    ),
    _error(
        "missing-id",
        "A block has no id.",
        "References, saves and commands name blocks by their ids.",
        "economy { resources: grain }",
        _FARM,
    ),
    _error(
        "duplicate-id",
        "Two blocks have the same id.",
        "Top-level ids are unique in one output. Other ids are unique for their kind within their parent.",
        _economy("unit carter { time: 3min }", "unit carter { time: 4min }"),
        _economy("unit carter { time: 3min }", "unit porter { time: 4min }"),
    ),
    _error(
        "unknown-reference",
        "An id names nothing.",
        "A file sees only what it declares and what it includes with `use`.",
        _economy("unit carter { time: 3min }", "unit porter { extends: cartr }"),
        _economy("unit carter { time: 3min }", "unit porter { extends: carter }"),
    ),
    _error(
        "ambiguous-reference",
        "An id in `without` names blocks of several kinds.",
        "Ids are unique only within a kind, so the kind must then be given too.",
        _economy("template: yes", "unit bow { time: 3min }", "tech bow { time: 3min }")
        + "\neconomy plain {\n  extends: farm\n  without: bow\n}",
        _economy("template: yes", "unit bow { time: 3min }", "tech bow { time: 3min }")
        + "\neconomy plain {\n  extends: farm\n  without: tech bow\n}",
    ),
    _error(
        "extends-cycle",
        "Variants extend each other in a circle.",
        "A variant starts from a finished block, and in a circle none is finished.",
        "economy a { extends: b }\neconomy b { extends: a }",
        "economy a { resources: grain }\neconomy b { extends: a }",
    ),
    _error(
        "wrong-type",
        "A value is not of the type that its field takes.",
        "Each field has one type; the field reference lists them.",
        _unit('time: "soon"'),
        _CARTER,
    ),
    _error(
        "wrong-unit",
        "A quantity has no unit, or one of another dimension.",
        "`3m` is three metres. Units are checked so that such a mistake cannot reach the game.",
        _unit("time: 3m"),
        _CARTER,
    ),
    _error(
        "out-of-range",
        "A number is outside what its field allows.",
        "The rules have no meaning for it: for example, a negative time or a chance above 100%.",
        _unit("time: -3min"),
        _CARTER,
    ),
    _error(
        "unknown-choice",
        "A word is not one of its field's choices.",
        "The rules know only the listed words.",
        _economy("template: maybe"),
        _economy("template: no"),
    ),
    _error(
        "unknown-name",
        "An expression uses a name or a function that does not exist there.",
        "A formula can name constants, the other fields of its block and its curve's number. A condition can use "
        "the names that its field lists. `a-b` is one name, so subtraction needs spaces.",
        _unit("time: rund(3min * 1.1)"),
        _unit("time: round(3min * 1.1)"),
    ),
    _error(
        "bad-formula",
        "A formula has no value.",
        "It divides by zero, takes a root of a negative number, or has an enormous power.",
        _unit("time: 3min / (2 - 2)"),
        _unit("time: 3min / 2"),
    ),
    _error(
        "formula-cycle",
        "Constants or fields are calculated from each other.",
        "None of them can be calculated first.",
        _unit("time: 1s * cost.grain\ncost.grain: time / 1s"),
        _unit("time: 1s * cost.grain\ncost.grain: 0"),
    ),
    _error(
        "constant-clash",
        "A constant has the name of an id, a unit, or a word such as `level`.",
        "In `2 days` or `mill top`, the word could then mean either.",
        _economy("constants { grain: 3min }", "unit carter { time: grain }"),
        _economy("constants { drill: 3min }", "unit carter { time: drill }"),
    ),
    Code(
        "unused-constant",
        "warning",
        "No value uses a constant.",
        "Changing it changes nothing. In a variant, it is often a misspelling of the constant that was meant.",
        _economy("constants { drill: 3min }", "unit carter { time: 3min }"),
        _economy("constants { drill: 3min }", "unit carter { time: drill }"),
    ),
    _error(
        "bad-allowance",
        "An `allow` or a `severity` cannot be applied.",
        "It must name a known code, and an allowance must give its reason. An integrity error "
        "cannot be allowed, or made a warning.",
        "policy { severity.wrong-unit: off }",
        "policy { severity.look-alike-character: off }",
    ),
    Code(
        "unused-allowance",
        "warning",
        "An `allow` matches no finding.",
        "If it stayed, it would hide the next real finding of its kind.",
        '# allow look-alike-character: pasted from a letter\neconomy farm "Farm" { resources: grain }',
        "# allow look-alike-character: pasted from a letter\neconomy farm “Farm” { resources: grain }",
    ),
    Code(
        "misspelt-in-rule",
        "warning",
        "A house rule names an id that is one letter away from a real one.",
        "It matches nothing, so the rule would pass, or fail, for the wrong reason. An id in quotes is not checked.",
        _CARTER + "\nrule quick {\n  each: unit\n  where: id == cartr\n  require: time < 5min\n}",
        _CARTER + "\nrule quick {\n  each: unit\n  where: id == carter\n  require: time < 5min\n}",
    ),
)
