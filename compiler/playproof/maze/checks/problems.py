"""Judging a match's table as written and with each comeback buff on, and finding the place to blame."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from playproof.binding.model import Model, members
from playproof.checking.checks import Context, Finding
from playproof.maze import models
from playproof.maze.checks.draft import draft_of
from playproof_dsl.diagnostics import Related
from playproof_dsl.source import Span
from playproof_runtime.maze.play.limits import bounds_in
from playproof_runtime.maze.play.tables import ROLES, Match, Role
from playproof_runtime.maze.play.variants import value_at, with_comeback


@dataclass(frozen=True)
class Problem:
    """`paths` are the numbers that it follows from, the likeliest cause first. `notes` show the sums."""

    message: str
    paths: tuple[str, ...]
    help: str
    notes: tuple[str, ...] = ()
    cell: int | None = None  # tells apart the problems of one map
    only_warns: bool = False


def findings(
    source: models.Match,
    context: Context,
    judge: Callable[[Match], Iterable[Problem]],
    reads: Sequence[str] = (),
) -> Iterator[Finding]:
    """A problem is reported once: as written, or else with the first buff that brings it about.

    `reads` are what the judge relies on beside each problem's own paths. Nothing is said that rests on a gap.
    """
    draft = context.once(draft_of, source)
    if not draft.knows(reads):
        return
    reported = set()
    for role, match in ((None, draft.match), *_buffed(draft.match)):
        for problem in judge(match):
            if (problem.paths, problem.cell) not in reported and draft.knows(problem.paths):
                reported.add((problem.paths, problem.cell))
                yield _buffed_finding(source, problem, role) if role else _finding(source, problem)


def _buffed(match: Match) -> Iterator[tuple[Role, Match]]:
    """A buff that takes a number out of its range has its own check."""
    buffs = match.comeback.buffs if match.comeback else ()
    for role in ROLES if buffs else ():
        buffed = with_comeback(match, [role])
        bounds = bounds_in(match)
        values = [(value_at(buffed, buff.path), *bounds[buff.path]) for buff in buffs if buff.path in bounds]
        if all(value is None or least <= value <= most for value, least, most in values):
            yield role, buffed


def _finding(source: models.Match, problem: Problem) -> Finding:
    place, *others = _places(source, problem.paths) or [Related(source.span(), "")]
    return Finding(
        problem.message,
        at=place.span,
        help=problem.help,
        notes=problem.notes,
        related=tuple(others[:1]),
        only_warns=problem.only_warns,
    )


def _buffed_finding(source: models.Match, problem: Problem, role: str) -> Finding:
    comeback = source.comeback
    assert comeback is not None
    blamed = [path for path in problem.paths if path.startswith(role) and comeback.is_set(path)]
    return Finding(
        f"with the {role.title()}'s comeback buff, {problem.message}",
        at=comeback.span(blamed[0] if blamed else role),
        help=f"change the buff, or {problem.help}",
        notes=problem.notes,
        related=tuple(_places(source, problem.paths)[:1]),
        only_warns=problem.only_warns,
    )


def _places(source: models.Match, paths: Iterable[str]) -> list[Related]:
    return [Related(span, f"`{path}` is set here") for path in paths if (span := written_at(source, path))]


def written_at(source: models.Match, path: str) -> Span | None:
    owner, _, key = path.rpartition(".")
    model = model_at(source, owner) if owner else source
    if model is not None and model.is_set(key):
        return model.span(key)
    own = model_at(source, path) if model is not None and key not in members(type(model)) else None
    return own.span() if own else None


def model_at(source: models.Match, path: str) -> Model | None:
    """A section, or an ability by its id. None if there is none."""
    model: Model = source
    for name in path.split("."):
        own = next((each for each in vars(model).get("abilities", ()) if each.id == name), None)
        member = members(type(model)).get(name)
        if not isinstance(inner := own or (member and vars(model).get(member.name)), Model):
            return None
        model = inner
    return model
