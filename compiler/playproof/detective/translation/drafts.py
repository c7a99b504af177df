"""What a translator's file should hold: today's texts, with all the work that has been done on them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from playproof.detective.models.translation import TranslatedText
from playproof.detective.translation.matching import (
    Match,
    is_from_base,
    is_fuzzy,
    is_inherited,
    is_same_text,
)
from playproof.detective.translation.passages import Passage


class Work(NamedTuple):
    original: str
    translated: str
    is_fuzzy: bool


@dataclass(frozen=True)
class Draft:
    """`previous` is the original that was translated, if it has just been found to differ from the case's."""

    passage: Passage
    translated: str = ""
    is_fuzzy: bool = False
    previous: str = ""


def drafts_of(
    matches: Iterable[Match], stored: Mapping[str, Work], is_elsewhere: Callable[[TranslatedText], bool]
) -> Iterator[Draft]:
    """`stored` is what the file has, set aside or not. `is_elsewhere` tells what another file is to keep."""
    matches = list(matches)
    keys = {match.passage.key for match in matches}
    done = {key: work for key, work in stored.items() if work.translated.strip()}
    orphans = {work.original: work._replace(is_fuzzy=True) for key, work in done.items() if key not in keys}
    for match in matches:
        passage, entry = match.passage, match.entry
        if entry is not None and (_is_for_the_base(match) if is_inherited(entry) else is_elsewhere(entry)):
            continue
        known = (
            Work(entry.original, match.translated, is_fuzzy(entry)) if entry and match.translated else None
        )
        # An id that was renamed leaves its translation behind, under the same original.
        work = done.get(passage.key) or known or orphans.get(passage.original)
        if work is None:
            yield Draft(passage)
        elif is_same_text(work.original, passage.original):
            yield Draft(passage, work.translated, work.is_fuzzy)
        else:
            yield Draft(passage, work.translated, True, work.original)


def _is_for_the_base(match: Match) -> bool:
    """A variant's file holds only what the variant changes."""
    passage = match.passage
    is_field = passage.form in ("text", "keywords")
    return match.state == "current" or not is_field or is_from_base(passage.owner, passage.name)
