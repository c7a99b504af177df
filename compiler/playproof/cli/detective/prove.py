"""`prove`: exact odds, the cheapest win and a way to lose."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from playproof.cli.detective.commands import Language, cases_asked_for, in_language
from playproof.cli.loading import STANDARD_INPUT, load_with_findings, with_standard_input
from playproof.cli.options import Content, Format, Id, Root, Seed, TextOrJson
from playproof.cli.printing import note, say_json, wants_colour
from playproof_runtime.errors import Refused

if TYPE_CHECKING:
    from playproof.build.results import CheckResult
    from playproof.detective.proof.result import Proof
    from playproof_runtime import Tables

SaveTest = Annotated[
    Path | None,
    typer.Option("--save-test", metavar="FILE", help="Add the walkthrough to this .play file, as a test."),
]
States = Annotated[
    int | None,
    typer.Option(
        "--states", metavar="N", min=1, help="The states that each proof may visit. Default: 40000."
    ),
]
Games = Annotated[
    int | None,
    typer.Option(
        "--games", metavar="N", min=0, max=100_000, help="Games for each simulated player. Default: 50."
    ),
]


def prove(
    paths: Content,
    id: Id = None,
    seed: Seed = 0,
    format: Format = TextOrJson.text,
    states: States = None,
    games: Games = None,
    save_test: SaveTest = None,
    root: Root = None,
    language: Language = None,
) -> None:
    """Prove a case fair: exact odds, the cheapest win, a way to lose.

    The path `-` is standard input, as .play, JSON or compiled tables.
    """
    from playproof.detective.proof import proving
    from playproof.detective.proof.as_json import proof_json
    from playproof.detective.proof.as_text import proof_text

    if save_test is not None:
        from playproof.testing.saving import check_destination

        if STANDARD_INPUT in paths:
            raise Refused("bad_option", "--save-test needs the case in a file, and `-` is standard input")
        check_destination(save_test)
    paths, reader = with_standard_input(paths, root)
    tables, checked = load_with_findings(paths, root, reader)
    asked = in_language(cases_asked_for(tables, id), language)
    limits = {name: value for name, value in (("states", states), ("games", games)) if value is not None}
    proofs: list[Proof] = []
    for case in asked:
        assumptions = _assumptions(case.id, checked)
        for assumption in assumptions.values():
            note(f"warning: {assumption}")
        proof = proving.prove(tables, case.id, seed=seed, language=language, **limits)
        # With its topics, it may well be winnable.
        if "missing-topics" in assumptions and proof.assessment.shortfall is not None:
            continue
        if format is TextOrJson.text:
            print(("\n" if proofs else "") + proof_text(proof, wants_colour(sys.stdout)), flush=True)
        for warning in proof.warnings:
            note(f"warning: case `{case.id}`: {warning}")
        proofs.append(proof)
    if format is TextOrJson.json:
        say_json({"cases": [proof_json(proof) for proof in proofs]})
    if save_test is not None:
        _save_walkthroughs(save_test, tables, proofs, paths, root)
    is_winnable = all(proof.assessment.winnable is not False for proof in proofs)
    raise typer.Exit(0 if checked.ok and is_winnable and len(proofs) == len(asked) else 1)


def _assumptions(id: str, checked: CheckResult) -> dict[str, str]:
    """What a verdict on a server's case rests on, by the code of the warning."""
    return {
        warning.code: f"{warning.message}; {warning.help}"
        for warning in checked.diagnostics
        if warning.code in ("assumed-rules", "missing-topics") and f"case `{id}`" in warning.message
    }


def _save_walkthroughs(
    destination: Path, tables: Tables, proofs: list[Proof], paths: list[Path], root: Path | None
) -> None:
    from playproof.detective.proof.walkthrough import Walkthrough
    from playproof.testing.saving import save_test

    wins = []
    for proof in proofs:
        if not isinstance(proof.walkthrough, Walkthrough):
            detail = f"case `{proof.case.id}` has no walkthrough for seed {proof.seed}, so no test was saved"
            raise Refused("no_walkthrough", detail)
        wins.append((proof.case, proof.walkthrough.line.messages))
    for case, messages in wins:
        note(save_test(destination, tables, case, messages, content=paths, root=root, name="walkthrough"))
