"""Checks on topics and their keywords."""

from __future__ import annotations

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from playproof.checking.checks import Context, Finding, block, check
from playproof.detective.checks.each_language import in_each_language
from playproof.detective.checks.examples import maid, variant
from playproof.detective.checks.json_codes import lacks_topics
from playproof.detective.checks.numbers import uses_ap
from playproof.detective.checks.wording import (
    add_or_remove,
    between,
)
from playproof.detective.models import Case, Suspect, Thresholds, Topic, path_of
from playproof.detective.proof.dependencies import Dependencies
from playproof_dsl.diagnostics import Fix, Related, counted, quoted
from playproof_runtime.detective.play import tables
from playproof_runtime.detective.play.gates import each, holds
from playproof_runtime.detective.play.reach import closure
from playproof_runtime.text import INVISIBLE, occurs, recurring, spellings


def _maids_topic(topic: str, field: str) -> str:
    return variant(*maid(f"topic {topic} {{ {field} }}"))


def _both(*lines: str) -> str:
    return variant(*block("suspect cook", *lines), *maid(*lines))


@check(
    "blank-keyword",
    "error",
    on=Topic,
    integrity=True,
    bad=_maids_topic("past", 'keywords: "childhood", " "'),
    good=_maids_topic("past", 'keywords: "childhood"'),
)
def blank_keyword(topic: Topic, context: Context) -> Iterator[Finding]:
    """A keyword is empty, or only spaces.

    It would occur in nearly every question.
    """
    for index, keyword in enumerate(topic.keywords):
        if not keyword.strip():
            message = f"topic `{topic.id}` has a blank keyword"
            yield Finding(message, at=topic.span(f"keywords.{index}"), help="remove it")


_SEPARATORS = re.compile("[;|\uff1b\uff0c\u3001\u061b]")
_QUOTES = "'\"`\u2018\u2019\u201c\u201d\u201e\xab\xbb\u300c\u300d\u300e\u300f"
# Persian, the scripts of India and emoji are spelt with these.
_PART_OF_SPELLING = "\u200c\u200d\ufe0e\ufe0f"


def _oddity(keyword: str) -> str | None:
    text = keyword.strip()
    if separator := _SEPARATORS.search(text):
        return f"holds `{separator[0]}`, which does not separate keywords: a player would have to type it all"
    if len(text) > 2 and text[0] in _QUOTES and text[-1] in _QUOTES:
        return "is wrapped in quotation marks, which a player would have to type too"
    hidden = INVISIBLE.findall(text)
    if len(hidden) < len(text):
        hidden = [each for each in hidden if each not in _PART_OF_SPELLING]
    return f"holds the invisible character U+{ord(hidden[0]):04X}" if hidden else None


@in_each_language
@check(
    "odd-keyword",
    "warning",
    on=Topic,
    bad=_maids_topic("past", 'keywords: "childhood; school"'),
    good=_maids_topic("past", 'keywords: "childhood", "school"'),
)
def odd_keyword(topic: Topic, context: Context) -> Iterator[Finding]:
    """A keyword holds a semicolon, wrapping quotation marks or an invisible character.

    They come with text that is pasted into a sheet. Only commas separate keywords, so `money; debts` is one
    keyword, and a question about money does not fire it.
    """
    for index, keyword in enumerate(topic.keywords):
        if oddity := _oddity(keyword):
            parts = (part.strip().strip(_QUOTES) for part in _SEPARATORS.split(INVISIBLE.sub("", keyword)))
            meant = ", ".join(json.dumps(part, ensure_ascii=False) for part in parts if part)
            span = topic.span(f"keywords.{index}")
            yield Finding(
                f"the keyword {quoted(keyword)} {oddity}",
                at=span,
                fix=Fix(span, meant, safe=True) if span.pointer else None,
                help=f"write {meant}" if meant else "remove it",
            )


def _is_latin(word: str) -> bool:
    return word.isascii() or all("LATIN" in unicodedata.name(char, "") for char in word if char.isalpha())


def _is_short(keyword: str, thresholds: Thresholds) -> bool:
    word = keyword.strip()
    is_latin = any(map(str.isalpha, word)) and _is_latin(word)
    return len(word) < max(thresholds.keyword_length, thresholds.latin_keyword_length if is_latin else 0)


@in_each_language
@check(
    "short-keyword",
    "warning",
    on=Topic,
    bad=_maids_topic("notice", 'keywords: "화"'),
    good=_maids_topic("notice", 'keywords: "화가 나"'),
)
def short_keyword(topic: Topic, context: Context) -> Iterator[Finding]:
    """A keyword is so short that it fires by accident.

    Keywords are found inside words, as languages without spaces need: `화` (anger) fires in `전화`
    (telephone), and `ex` in `next`.
    """
    for index, keyword in enumerate(topic.keywords):
        if keyword.strip() and _is_short(keyword, context.thresholds(Thresholds)):
            yield Finding(
                f"the keyword {quoted(keyword)} has only {counted(len(keyword.strip()), 'character')}, "
                "so it fires inside unrelated words",
                at=topic.span(f"keywords.{index}"),
                help="use a longer word or a phrase",
            )


def _can_fire_together(suspect: Suspect, topics: Iterable[Topic], context: Context) -> bool:
    """Whether both can be open while neither has paid. Without a table, only where that is plain."""
    if not context.has_table:
        return not any(topic.requires.parts for topic in topics)
    graph = context.once(Dependencies, context.table(tables.Case).rules)
    pair = sum(graph.rules.topic_facts[tables.TopicId(suspect.id, topic.id)] for topic in topics)
    before = closure([(fact, gate) for fact, gate in graph.gates.items() if not fact & pair], 0)
    return all(holds(graph.gates[fact], before) for fact in each(pair))


@in_each_language
@check(
    "overlapping-keywords",
    "warning",
    on=Suspect,
    prefers_tables=True,
    bad=_maids_topic("past", 'keywords: "schoolmaster"'),
    good=_maids_topic("past", 'keywords: "schooldays"'),
)
def overlapping_keywords(suspect: Suspect, context: Context) -> Iterator[Finding]:
    """A keyword also fires another topic of the same suspect.

    One question would pay for both, and the player would never have to think of the second. Two topics may
    share a keyword if one cannot open until the other has paid.
    """
    thresholds = context.thresholds(Thresholds)
    keywords = [
        (spellings(keyword), topic, index)
        for topic in suspect.topics
        if topic.refutes is None
        for index, keyword in enumerate(topic.keywords)
        if keyword.strip()
    ]
    inner = recurring([keyword for keyword, _, _ in keywords])
    inside_others = [entry for entry in keywords if entry[0] in inner]
    seen: set[frozenset[Topic]] = set()
    # From the last, so that of two equal keywords the later is blamed.
    for whole, topic, index in reversed(keywords):
        for part, other, other_index in inside_others:
            if not occurs(part, whole) or other is topic or (pair := frozenset((topic, other))) in seen:
                continue
            is_explained = _is_short(part[0], thresholds) and "short-keyword" in context.reported
            if (occurs(whole, part) or not is_explained) and _can_fire_together(suspect, pair, context):
                seen.add(pair)
                yield Finding(
                    f"the keyword {quoted(topic.keywords[index])} of topic `{topic.id}` "
                    f"also fires topic `{other.id}`",
                    at=topic.span(f"keywords.{index}"),
                    about=topic,
                    related=(Related(other.span(f"keywords.{other_index}"), "it holds this keyword"),),
                    help="reword one of the two",
                )


@check(
    "topic-count",
    "warning",
    on=Suspect,
    quota=True,
    bad=variant("without: cook.past, maid.past"),
    good=_both("topic dog { keywords: barking }"),
)
def topic_count(suspect: Suspect, context: Context) -> Iterator[Finding]:
    """A suspect has too few or too many topics.

    With too few there is little to learn or earn, and too many make the questioning boring.
    """
    count, wanted = len(suspect.topics), context.thresholds(Thresholds).topics_per_suspect
    if not wanted.low <= count <= wanted.high and not context.once(lacks_topics, suspect.enclosing(Case)):
        yield Finding(
            f"suspect `{suspect.id}` has {counted(count, 'topic')}, and should have {between(wanted)}",
            help=add_or_remove(count, wanted, "topics_per_suspect"),
        )


@check(
    "topic-reward",
    "warning",
    on=Topic,
    quota=True,
    bad=_maids_topic("notice", "reward: 5"),
    good=_maids_topic("notice", "reward: 2"),
)
def topic_reward(topic: Topic, context: Context) -> Iterator[Finding]:
    """A topic pays too little or too much.

    A question that pays nothing feels broken, and one that pays a lot makes the others unnecessary.
    """
    wanted = context.thresholds(Thresholds).topic_reward
    if not wanted.low <= topic.reward <= wanted.high and context.once(uses_ap, topic.enclosing(Case)):
        yield Finding(
            f"topic `{path_of(topic)}` pays {topic.reward} AP, and should pay {between(wanted)}",
            at=topic.span("reward"),
            help="change the reward, or set `topic_reward` in a policy",
        )


def _categories(suspect: Suspect) -> Counter[str]:
    return Counter(topic.category for topic in suspect.topics if topic.category)


def _own_categories(culprit: Suspect, innocents: list[Suspect]) -> Iterator[Finding]:
    shared = {category for suspect in innocents for category in _categories(suspect)}
    for category in _categories(culprit):
        if category not in shared:
            topic = next(topic for topic in culprit.topics if topic.category == category)
            yield Finding(
                f"the {category} topic `{topic.id}` gives the culprit away: "
                f"only `{culprit.id}` has a topic of that category",
                at=topic.span("category"),
                about=topic,
                help=f"give the other suspects a topic of the category `{category}` too",
            )


def _odd_amounts(culprit: Suspect, innocents: list[Suspect]) -> Iterator[Finding]:
    """The most always stands out. The least does so only beside several others."""
    measures: dict[str, Callable[[Suspect], int]] = {"topics": lambda suspect: len(suspect.topics)}
    if uses_ap(culprit.enclosing(Case)):
        measures["AP in rewards"] = lambda suspect: sum(topic.reward for topic in suspect.topics)
    amounts = {noun: (measure(culprit), [*map(measure, innocents)]) for noun, measure in measures.items()}
    own, others = _categories(culprit), [_categories(suspect) for suspect in innocents]
    for category in others[0] if others[1:] else ():
        if len({counts[category] for counts in others}) == 1:
            amounts[f"{category} topics"] = (own[category], [counts[category] for counts in others])
    for noun, (amount, rest) in amounts.items():
        if amount > max(rest) or (amount < min(rest) and rest[1:]):
            usual = str(rest[0]) if min(rest) == max(rest) else f"{min(rest)} to {max(rest)}"
            yield Finding(
                f"the culprit `{culprit.id}` stands out by having the {'most' if amount > rest[0] else 'fewest'} "
                f"{noun}: {amount}, against {usual} for the others",
                about=culprit,
                help="give an innocent suspect the same",
            )


@check(
    "telltale-topics",
    "warning",
    on=Case,
    unless=("no-culprit",),
    bad=_maids_topic("notice", "category: background"),
    good=_maids_topic("notice", "category: motive"),
)
def telltale_topics(case: Case, context: Context) -> Iterator[Finding]:
    """The categories, the number or the rewards of topics show who the culprit is.

    A player who notices that only one suspect has a motive to ask about needs no evidence.
    """
    if innocents := case.innocents():
        culprit = next(suspect for suspect in case.suspects if suspect.id == case.culprit)
        # One extra topic shows in its category, in the count and in the rewards, and is one fault.
        yield from list(_own_categories(culprit, innocents)) or list(_odd_amounts(culprit, innocents))[:1]


CODES = (
    blank_keyword,
    odd_keyword,
    short_keyword,
    overlapping_keywords,
    topic_count,
    topic_reward,
    telltale_topics,
)
