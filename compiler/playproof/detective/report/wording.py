"""The steps of a chain in words."""

from __future__ import annotations

from collections.abc import Iterable

from playproof.detective.proof.dependencies import Thing
from playproof.detective.proof.naming import Titles
from playproof.detective.proof.wording import condition_text
from playproof_dsl.diagnostics import capitalised, joined
from playproof_runtime.detective.play.tables import UNGATED, Evidence, Location, Suspect, Topic


def item_list(titles: Titles, items: Iterable[str]) -> str:
    return joined(titles.of(Thing("evidence", item)) for item in items)


def step_text(titles: Titles, thing: Thing, can_be_found: bool) -> str:
    """What the player does to get it. `can_be_found` is for an item: whether any search turns it up."""
    row, name = titles.rows[thing], titles.of(thing)
    gate = "" if row.requires == UNGATED else condition_text(row.requires, titles)
    when = f"once the player has {gate}" if gate else "from the start"
    if isinstance(row, Location):
        return f"{name} can be searched {when}."
    if isinstance(row, Suspect):
        return f"{capitalised(name)} can be questioned {when}."
    if isinstance(row, Evidence) and row.automatic:
        return f"{name} arrives {when}." if gate else f"The player starts with {name}."
    action = _asking(titles, thing, row) if isinstance(row, Topic) else _getting(titles, row, can_be_found)
    return f"{action} This needs {gate}." if gate else action


def _asking(titles: Titles, thing: Thing, topic: Topic) -> str:
    suspect = str(thing.suspect)
    who, about = titles.of(Thing("suspect", suspect)), titles.topic(suspect, topic.id)
    if topic.refutes is None:
        return f"Ask {who} about {about}." + ("" if topic.can_fire else " It has no keyword.")
    lie = titles.topic(suspect, topic.refutes)
    return f"Present evidence to {who} against the lie about {lie}, to hear about {about}."


def _getting(titles: Titles, item: Evidence, can_be_found: bool) -> str:
    name = item_list(titles, [item.id])
    places = joined((titles.of(Thing("location", id)) for id in item.at if can_be_found), "or")
    told = joined((titles.of(Thing("topic", each.topic, each.suspect)) for each in item.given_by), "or")
    if places:
        return f"Search {places} for {name}" + (f", or get it with {told}." if told else ".")
    if told:
        return f"{name} comes with {told}."
    return f"No search can turn up {name}." if item.at else f"{name} has no source."
