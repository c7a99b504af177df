"""Reads `present the log and the card to Ada`, or `present Ada the log, the card`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress

from playproof.cli.detective.terminal.names import split_name
from playproof_runtime.detective import View
from playproof_runtime.detective.play.tables import MOST_PRESENTED
from playproof_runtime.detective.play.views import EvidenceView, SuspectView
from playproof_runtime.errors import Refused

_AND = re.compile(r"^(?:and|with|&|\+)\s+", re.IGNORECASE)
_TO = re.compile(r"(.*\S)\s+to\s+(\S.*)", re.IGNORECASE)


def presentation(text: str, view: View, listener: str | None) -> tuple[str, list[str]]:
    """The ids of the suspect and of the items. With no name, it is whoever was questioned last."""
    if not view.evidence:
        raise Refused("not_now", "You have no evidence to present yet.")
    suspect, rest = _addressee(text, view.suspects) or (listener, text)
    if suspect is None or not rest:
        raise Refused("not_now", "Type `present CLUE to NAME`, with up to three clues.")
    items = _items(rest, view.evidence)
    if len(items) > MOST_PRESENTED:
        raise Refused("not_now", "You can present three clues at most.")
    return suspect, items


def _addressee(text: str, suspects: Sequence[SuspectView]) -> tuple[str, str] | None:
    if ending := _TO.fullmatch(text):
        with suppress(Refused):
            suspect, rest = split_name(ending[2], suspects, "suspect")
            if not rest:
                return suspect.id, ending[1]
    with suppress(Refused):
        suspect, rest = split_name(text, suspects, "suspect", guess=False)
        return (suspect.id, rest) if rest else None
    return None


def _items(text: str, held: Sequence[EvidenceView]) -> list[str]:
    items = []
    while text:
        item, text = split_name(_AND.sub("", text), held, "clue of yours")
        items.append(item.id)
    return list(dict.fromkeys(items))
