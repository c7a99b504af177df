"""A match's part of the HTML report."""

from __future__ import annotations

from playproof.contract.report import TONE_OF_STANDING, Options, Part
from playproof.display.templates import render
from playproof.maze.balance import simulate
from playproof.maze.balance.results import BOTS_ARE_NOT_PEOPLE
from playproof.maze.balance.wording import verdict
from playproof.maze.drawing import svg
from playproof.maze.drawing.picture import Picture
from playproof.maze.drawing.text import LETTERS
from playproof.maze.proof.proofs import KINDS, proofs_of
from playproof.maze.proof.wording import SUMMARIES, explanations
from playproof.maze.report.heatmaps import heatmaps_of
from playproof.maze.report.replay import replay_of, signs_of
from playproof_runtime.maze import Match
from playproof_runtime.maze.play.rules import rules_of
from playproof_runtime.tables import Tables

# Heatmaps need far fewer matches than a win rate does.
_MOST_MATCHES_ON_ONE_MAZE = 60
_STYLES = {
    "rush": "The Seeker runs with the light on, and does not care about noise.",
    "stealth": "The Seeker goes dark and quiet on hearing something.",
    "chase": "The Trapper follows the latest clue, and wanders without one.",
    "ambush": "The Trapper waits on the Seeker's likely way out.",
    "camping": "The Trapper guards the exit that is nearest to the latest clue.",
}


def part(tables: Tables, match: Match, options: Options) -> Part:
    simulation = simulate(match, matches=options.matches, seed=options.seed, workers=options.workers)
    picture = Picture.of_match(match, {}, options.seed)
    assert picture.layout is not None
    seen = heatmaps_of(
        match, picture.layout, options.seed, min(simulation.matches, _MOST_MATCHES_ON_ONE_MAZE)
    )
    replays = [replay_of(match, picture.layout, played) for played in seen.examples.values()]
    drawn = {(kind, sign) for each in replays for scene in each.scenes for kind, _, _, sign in scene}
    rules, proofs = rules_of(match), proofs_of(match)
    faults = [each for kind in KINDS for each in explanations(proofs, kind)] if proofs else []
    body = render(
        "maze/report/match.html",
        simulation=simulation,
        caution=BOTS_ARE_NOT_PEOPLE,
        picture=picture,
        svg=svg,
        letters=LETTERS,
        heatmaps=seen,
        signs=[
            (role, sign, rules.powers[role][id].title)
            for (role, id), sign in signs_of(rules).items()
            if (role, sign) in drawn
        ],
        in_replays={kind for kind, _ in drawn},
        replays=replays,
        styles=_STYLES,
        faults=faults,
        summaries=SUMMARIES,
    )
    trapper_wins = simulation.matches - simulation.outcomes["exit"]
    captures = f"{simulation.outcomes['capture'] / trapper_wins:.0%}" if trapper_wins else "none"
    headlines = (
        (f"{simulation.seeker_wins:.1%}", "won by the Seeker"),
        (captures, "of Trapper wins are captures"),
        (f"{simulation.ticks / simulation.matches / match.tick:.0f} s", "the mean match"),
        (
            f"{match.maze.width} × {match.maze.height}",
            "cells, drawn" if match.maze.map else f"cells, by {match.maze.generator}",
        ),
    )
    standing = simulation.measurement.standing
    said, tone = verdict(simulation.measurement), TONE_OF_STANDING[standing]
    if faults:
        said, tone = f"{said} On this map, {faults[0].message}.", "bad" if tone == "bad" else "doubtful"
    return Part(said, tone, headlines, body, standing)
