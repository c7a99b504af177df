"""Whether each ability means something, and has something to work on."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from playproof.binding.model import members
from playproof.checking.checks import Context, Finding, check
from playproof.maze import models
from playproof.maze.checks.draft import draft_of
from playproof.maze.checks.examples import sample
from playproof.maze.checks.problems import Problem, findings, model_at, written_at
from playproof.maze.checks.space import GRID
from playproof.maze.models.abilities import DEFAULT_ABILITIES, Ability
from playproof.maze.quantities import written
from playproof_dsl.diagnostics import listed, nearest, quoted
from playproof_runtime.maze.play import tables
from playproof_runtime.maze.play.limits import MAX_ABILITIES
from playproof_runtime.maze.play.tables import EFFECTS, ROLES, Match
from playproof_runtime.maze.play.variants import abilities_by_path


def _leap(*lines: str) -> str:
    return sample("seeker { ability leap {", *(f"  {line}" for line in ("effect: jump", *lines)), "} }")


@check(
    "bad-ability",
    "error",
    on=models.Match,
    integrity=True,
    bad=_leap(),
    good=_leap("target: cell", "range: 8m"),
)
def bad_ability(source: models.Match, context: Context) -> Iterator[Finding]:
    """An ability has no meaning as it is written.

    It needs an effect, a target that suits its effects and its trigger, and an id that is free.
    """
    draft = context.once(draft_of, source)
    for path, (key, reason) in draft.bad_abilities.items():
        model = model_at(source, path)
        assert isinstance(model, Ability)
        advice = {"id": "rename it", "strength": "lower `strength`"}.get(key, "change `target`")
        if not model.is_set("effect") and key == "effect" and model.id not in DEFAULT_ABILITIES:
            meant = nearest(model.id, DEFAULT_ABILITIES)
            advice = f"did you mean `{meant}`? If not, add" if meant else "add"
            advice += f" `effect`, which takes {listed(EFFECTS, 'or')}"
        yield Finding(f"ability {quoted(model.id)}: {reason}", at=model.span(key), about=model, help=advice)
    for role in ROLES:
        paths = [path for path in abilities_by_path(draft.match) if path.startswith(role)]
        if len(paths) > MAX_ABILITIES:
            message = f"the {role.title()} has {len(paths):,} abilities, and the limit is {MAX_ABILITIES}"
            yield Finding(message, at=written_at(source, paths[MAX_ABILITIES]), help="remove some")


@check(
    "unknown-ability",
    "error",
    on=models.Comeback,
    integrity=True,
    bad=sample("comeback.trapper.tar.cooldown: -5s"),
    good=sample("comeback.trapper.speed: +5%"),
)
def unknown_ability(comeback: models.Comeback, context: Context) -> Iterator[Finding]:
    """A comeback buff names an ability that its role does not describe.

    Most often the id is misspelt, or the ability is the other role's.
    """
    source = comeback.enclosing(models.Match)
    for buff in comeback.seeker + comeback.trapper:
        role, name, *_ = buff.path.split(".")
        player: models.Seeker | models.Trapper = getattr(source, role)
        known = [*members(type(player)), *(model.id for model in player.abilities)]
        if name not in known and name not in player.origin.node.dropped:
            meant = nearest(name, known)
            yield Finding(
                f"the {role.title()} has no ability called {quoted(name)}",
                at=comeback.span(buff.path),
                help=f"did you mean `{meant}`?" if meant else f"describe it in `{role}`, or remove the buff",
            )


@check(
    "idle-ability",
    "warning",
    on=models.Match,
    unless=("maze-size",),
    bad=sample("maze.doors: 0", "trapper.lock.duration: 5s"),
    good=sample("maze.doors: 0", "trapper.lock.enabled: no"),
)
def idle_ability(source: models.Match, context: Context) -> Iterator[Finding]:
    """An ability, or one of its numbers, has nothing to work on.

    `target: door` needs a door and `target: node` a shadow node, or two for a jump. `strength` needs `slow` or
    `haste`, and a `range` on `self` needs an effect on the opponent.
    A flashlight needs a beam that reaches the next cell.
    """
    return findings(source, context, partial(_idle_abilities, source), reads=GRID)


def _idle_abilities(source: models.Match, match: Match) -> Iterator[Problem]:
    for ability, path, reason in _lacks(match):
        if written_at(source, ability):
            is_drawn = match.maze.map is not None and path.startswith("maze.")
            more = "add what it needs to the map" if is_drawn else f"raise `{path}`"
            advice = f"{more}, or write `{ability}.enabled: no`"
            yield Problem(f"`{ability}` is of no use: {reason}", (path, ability), advice)
    for ability, row in abilities_by_path(match).items():
        for key, reason, advice in _idle_numbers(row):
            if written_at(source, path := f"{ability}.{key}"):
                yield Problem(f"`{path}` is of no use: {reason}", (path,), advice)


def _idle_numbers(row: tables.Ability) -> Iterator[tuple[str, str, str]]:
    """A key, why it changes nothing, and what to do."""
    effects = set(row.effects)
    if not effects & {"slow", "haste"}:
        yield "strength", "only `slow` and `haste` have a strength", "remove it"
    elif not row.strength:
        yield "strength", "at 0%, nobody's speed changes", "raise it, or remove the effect"
    if row.target == "self" and row.range is not None and not effects & {"hold", "slow", "reveal"}:
        reason = "with `target: self`, only `hold`, `slow` and `reveal` have a range"
        yield "range", reason, "remove it, or change `target`"


def _lacks(match: Match) -> Iterator[tuple[str, str, str]]:
    """An ability, the number that is too small for it, and why."""
    maze, light = match.maze, match.seeker.flashlight
    cell = written(maze.cell, "distance")
    for path, row in abilities_by_path(match).items():
        is_jump = "jump" in row.effects and row.trigger == "use"
        if row.target == "door" and not maze.doors:
            yield path, "maze.doors", "there is no door to aim at"
        elif row.target == "node" and maze.shadow_nodes < 1 + is_jump:
            yield path, "maze.shadow_nodes", f"it needs {'two shadow nodes' if is_jump else 'a shadow node'}"
        elif row.target == "cell" and is_jump and row.range is not None and row.range < maze.cell:
            yield path, f"{path}.range", f"its range ends short of the next cell, {cell} away"
    if light is not None and light.range < maze.cell:
        yield (
            "seeker.flashlight",
            "seeker.flashlight.range",
            f"its beam ends short of the next cell, {cell} away",
        )
