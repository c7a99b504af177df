"""A check on text and ids that tell a player too much."""

from __future__ import annotations

import re
from collections.abc import Iterator

from playproof.checking.checks import Context, Finding, check
from playproof.detective.checks.each_language import in_each_language
from playproof.detective.checks.examples import variant
from playproof.detective.models import Case, Evidence, Importance, Suspect
from playproof_dsl.diagnostics import quoted

# `NAME` stands for any of the culprit's names. English and Korean are covered.
_GUILTY = r"(?:the |our |your )?(?:real |true )?(?:culprit|killer|murderer|thief|perpetrator|guilty)(?!['’]s)"
_ACCUSATIONS = (
    rf"NAME (?:is|was|must be|must have been|as) (?:\w+ly )?{_GUILTY}\b",
    r"NAME (?:\w+ly )?(?:did it|must have done it|killed|murdered|poisoned|committed)\b",
    r"NAME['’]s guilt\b",
    rf"\b{_GUILTY}(?: is| was| must be|:|,) (?:the )?NAME(?!['’]s)",
    r"\b(?:killed|murdered|poisoned|committed) by (?:the )?NAME(?!['’]s)",
    r"NAME\s?(?:씨)?[이가은는]\s?(?:바로 )?(?:범인|진범|살인범)(?:이다|입니다|이야|임|이라는|이었다)",
    r"(?:범인|진범|살인범)은 (?:바로 )?NAME",
)
# Every accusation has one of these, and most hints have none.
_GUILT_WORDS = re.compile(r"culprit|kill|murder|thief|perpetrator|guilt|did it|done it|poisoned|committed|범")
_DOUBT = re.compile(
    r"\?|\b(?:not|never|if|whether|unless|claims?|says?|thinks?|suspects)\b|n['’]t|아니|아닌|않"
)
_SENTENCE = re.compile(r"[^.!?。\n]+[.!?。]?")
_HONORIFICS = {"the", "mr", "mrs", "ms", "miss", "dr", "doctor", "professor", "sir", "lady", "lord"}
_TELLING_IDS: dict[Importance, re.Pattern[str]] = {
    "critical": re.compile(r"critical|crucial|decisive|smoking ?gun|key (?:clue|evidence)"),
    "supporting": re.compile(r"supporting|^important \d|(?:evidence|clue|ev) important"),
    "low": re.compile(
        r"red ?herring|^herring \d|decoy|misleading|false (?:lead|clue)|^minor \d|(?:evidence|clue|ev) minor"
    ),
}
_TELLING_SUSPECT = re.compile(r"\b(?:culprit|killer|murderer|guilty)\b")


def _spaced(id: str) -> str:
    """`redHerring_2` as `red herring 2`."""
    return re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z\d])", " ", id).lower()


def _names(suspect: Suspect) -> set[str]:
    whole = {suspect.title.lower(), suspect.id.lower(), _spaced(suspect.id)}
    return {name for name in (*whole, *suspect.title.lower().split()) if name[1:]} - _HONORIFICS


def _accusation(case: Case, culprit: Suspect) -> re.Pattern[str]:
    """A name that another suspect shares names nobody."""
    names = _names(culprit).difference(*map(_names, case.innocents())) or {culprit.id}
    name = rf"(?<![a-z])(?:{'|'.join(map(re.escape, sorted(names)))})(?![a-z])"
    return re.compile("|".join(pattern.replace("NAME", name) for pattern in _ACCUSATIONS))


def _spoiling_hint(item: Evidence, case: Case, culprit: Suspect, context: Context) -> Iterator[Finding]:
    if not _GUILT_WORDS.search(item.hint.lower()):
        return
    for sentence in _SENTENCE.findall(item.hint):
        text = sentence.lower()
        if context.once(_accusation, case, culprit).search(text) and not _DOUBT.search(text):
            yield Finding(
                f"the hint of `{item.id}` names the culprit as guilty: {quoted(sentence)}",
                at=item.span("hint"),
                about=item,
                help="a hint is shown with its item; move this to `significance`, which waits for the end",
            )
            return


@in_each_language
@check(
    "visible-spoiler",
    "warning",
    on=Case,
    unless=("no-culprit",),
    bad=variant('evidence mud { hint: "So the cook is the murderer." }'),
    good=variant('evidence mud { hint: "Who had been out in the rain?" }'),
)
def visible_spoiler(case: Case, context: Context) -> Iterator[Finding]:
    """A hint names the culprit as guilty, or an id tells how much an item matters or who did it.

    Hints and ids are in every view, so they reach the player's device. This looks for common wordings in
    English and Korean, and cannot find them all.
    """
    assert case.culprit is not None
    culprit: Suspect = case.culprit.target
    advice = "name it after what it is, not after its part in the case"
    if _TELLING_SUSPECT.search(_spaced(culprit.id)):
        yield Finding(f"the id `{culprit.id}` tells the player who did it", about=culprit, help=advice)
    for item in case.evidence:
        yield from _spoiling_hint(item, case, culprit, context)
        if _TELLING_IDS[item.importance].search(_spaced(item.id)):
            kind = "a red herring" if item.importance == "low" else item.importance
            yield Finding(
                f"the id `{item.id}` tells the player that the item is {kind}", about=item, help=advice
            )


CODES = (visible_spoiler,)
