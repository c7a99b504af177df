"""A match's part of the HTML report."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from playproof.contract.report import Options, Part
from playproof.display.templates import render
from playproof.maze.balance import simulate
from playproof.maze.balance.results import BOTS_ARE_NOT_PEOPLE
from playproof.maze.drawing import svg
from playproof.maze.drawing.picture import Picture
from playproof.maze.drawing.text import LETTERS
from playproof.maze.proof.proofs import KINDS, proofs_of
from playproof.maze.proof.wording import SUMMARIES, explanations
from playproof.maze.report.heatmaps import heatmaps_of
from playproof.maze.report.replay import replay_of, signs_of
from playproof.maze.report.verdict import headlines, verdict
from playproof.maze.report.wording import STYLES, what_it_does
from playproof_runtime.maze import Match
from playproof_runtime.maze.play.rules import Power, rules_of
from playproof_runtime.maze.play.tables import Role
from playproof_runtime.tables import Tables

# Heatmaps need far fewer matches than a win rate does.
_MOST_MATCHES_ON_ONE_MAZE = 60


class Ability(NamedTuple):
    role: Role
    power: Power
    sign: str


def part(tables: Tables, match: Match, options: Options) -> Part:
    simulation = simulate(match, matches=options.matches, seed=options.seed, workers=options.workers)
    picture = Picture.of_match(match, {}, options.seed)
    assert picture.layout is not None
    matches = min(simulation.matches, _MOST_MATCHES_ON_ONE_MAZE)
    heatmaps = heatmaps_of(match, picture.layout, options.seed, matches)
    replays = [replay_of(match, picture.layout, played) for played in heatmaps.examples.values()]
    rules, proofs = rules_of(match), proofs_of(match)
    faults = [each for kind in KINDS for each in explanations(proofs, kind)] if proofs else []
    body = render(
        "maze/report/match.html",
        simulation=simulation,
        caution=BOTS_ARE_NOT_PEOPLE,
        styles=STYLES,
        abilities=[
            Ability(role, rules.powers[role][id], sign) for (role, id), sign in signs_of(rules).items()
        ],
        what_it_does=what_it_does,
        picture=picture,
        svg=svg,
        letters=LETTERS,
        replays=replays,
        drawn={(mark.kind, mark.sign) for each in replays for scene in each.scenes for mark in scene},
        faults=faults,
        summaries=SUMMARIES,
        heatmaps=heatmaps,
    )
    return replace(verdict(simulation, faults), headlines=tuple(headlines(simulation)), body=body)
