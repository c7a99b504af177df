"""Facts in words. Every template is a fixed text, so that a translation can replace it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from playproof.detective.deduction.mystery import Mystery
from playproof.detective.deduction.traits import trait_in_words
from playproof.detective.facts import CrimeAt, CulpritIs, Fact, Has, Joined, Whereabouts, clock
from playproof_runtime.detective.play.phrases import Phrase, Title

# By `there`, `throughout`, and whether the range is one minute.
_WHEREABOUTS = {
    (True, True, True): "{who} was at {place} at {first}",
    (False, True, True): "{who} was not at {place} at {first}",
    (True, True, False): "{who} was at {place} from {first} to {last}",
    (False, True, False): "{who} was never at {place} between {first} and {last}",
    (True, False, False): "{who} was at {place} at some time between {first} and {last}",
    (False, False, False): "{who} was away from {place} at some time between {first} and {last}",
}
_CRIME_TIMES = {
    (True, True): "the crime happened at {first}",
    (False, True): "the crime did not happen at {first}",
    (True, False): "the crime happened between {first} and {last}",
    (False, False): "the crime did not happen between {first} and {last}",
}
# By verb: for a trait that someone has, and for one that they lack.
_TRAITS = {
    "had": ("{who} had {trait}", "{who} did not have {trait}"),
    "was": ("{who} was {trait}", "{who} was not {trait}"),
    "could": ("{who} could {trait}", "{who} could not {trait}"),
    "knew": ("{who} knew {trait}", "{who} did not know {trait}"),
}
# A title that needs no "the": it has an article, an owner or a number, or is not in English letters.
_STANDS_ALONE = re.compile(r"^(?:the|an?) |['’]s\b|s['’]|\d| [A-Z]$|^[^A-Za-z]", re.IGNORECASE)
# A proper name, as far as its words tell: "Baker Street", "St Anne Church" or "Mount Pleasant".
_NAME = re.compile(
    r".* (?:Street|Road|Lane|Avenue|Row|Manor|Abbey|Castle|Grange|Farm|Point|Bay|Island|Hill|Ridge|Moor)"
    r"|(?:St\.?|Saint|Mount|Fort|Loch|Chez) [A-Z].*|[Hh]ome"
)
THE_PLACE = "the {place}"


def needs_article(title: str) -> bool:
    return not (_STANDS_ALONE.search(title) or _NAME.fullmatch(title))


def phrase(template: str, **slots: str | Title | Phrase) -> Phrase:
    """With only the slots that the template has."""
    return Phrase(template, {name: value for name, value in slots.items() if f"{{{name}}}" in template})


def minutes(count: int) -> Phrase:
    return phrase("1 minute" if count == 1 else "{count} minutes", count=str(count))


def chained(template: str, parts: Sequence[Phrase]) -> Phrase:
    """Joins the halves first, so that a long list does not nest deeply."""
    half = len(parts) // 2
    if not half:
        return parts[0]
    return phrase(template, one=chained(template, parts[:half]), other=chained(template, parts[half:]))


class Wording:
    def __init__(self, mystery: Mystery) -> None:
        self._mystery = mystery
        case = mystery.case
        self.titles = {
            **{Title("suspect", row.id): row.title or row.id for row in case.suspects},
            **{Title("location", row.id): row.title or row.id for row in case.locations},
        }

    def text(self, said: Phrase | Title) -> str:
        return phrase("{said}", said=said).text(self.titles)

    def sentences(self, phrases: Iterable[Phrase]) -> tuple[str, ...]:
        return tuple(said.sentence(self.titles) for said in phrases)

    def who(self, who: str) -> Title | Phrase:
        return phrase("the culprit") if self._mystery.means_the_culprit(who) else Title("suspect", str(who))

    def place(self, place: str) -> Title | Phrase:
        title = Title("location", str(place))
        return phrase(THE_PLACE, place=title) if needs_article(self.titles[title]) else title

    def fact(self, fact: Fact) -> Phrase:
        if isinstance(fact, Joined):
            return self._joined(fact)
        if isinstance(fact, Has):
            trait = trait_in_words(fact.trait)
            template = _TRAITS[trait.verb][not fact.holds]
            return phrase(template, who=self.who(fact.who), trait=Phrase(trait.words, {}))
        if isinstance(fact, CrimeAt):
            template = (
                "the crime happened at {place}" if fact.holds else "the crime did not happen at {place}"
            )
            return phrase(template, place=self.place(fact.place))
        if isinstance(fact, CulpritIs):
            template = "{who} is the culprit" if fact.holds else "{who} is not the culprit"
            return phrase(template, who=Title("suspect", str(fact.suspect)))
        first, last, is_one = clock(fact.first), clock(fact.last), fact.first == fact.last
        if isinstance(fact, Whereabouts):
            template = _WHEREABOUTS[fact.there, fact.throughout, is_one]
            return phrase(
                template, who=self.who(fact.who), place=self.place(fact.place), first=first, last=last
            )
        return phrase(_CRIME_TIMES[fact.holds, is_one], first=first, last=last)

    def _joined(self, fact: Joined) -> Phrase:
        parts = [
            phrase("({facts})", facts=self.fact(part)) if isinstance(part, Joined) else self.fact(part)
            for part in fact.parts
        ]
        return chained("{one} and {other}" if fact.needs_all else "{one}, or {other}", parts)
