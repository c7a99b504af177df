"""A case's deduction as `prove` tells it. All of it is read from the tables."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from playproof.detective.proof.naming import names_of
from playproof_dsl.diagnostics import capitalised, counted, joined
from playproof_runtime.detective.play.phrases import Title
from playproof_runtime.detective.play.tables import Argument, Case
from playproof_runtime.json_codec import JsonObject

_TOLD_IN_FULL = 3


def has_facts(case: Case) -> bool:
    return any(item.shows for item in case.evidence)


def arguments_by_innocent(case: Case) -> dict[str, list[Argument]]:
    found: dict[str, list[Argument]] = {row.id: [] for row in case.suspects if row.id != case.culprit}
    for argument in case.deduction:
        found.setdefault(argument.suspect, []).append(argument)
    return found


def item_titles(case: Case, items: Iterable[str]) -> str:
    return joined(f'"{case.titles[Title("evidence", item)]}"' for item in items)


def _as_a_change(case: Case, argument: Argument, last: Argument) -> tuple[str, tuple[str, ...]] | None:
    """Only what is new, where one item takes another's place and most of the reasoning stays."""
    added = [item for item in argument.evidence if item not in last.evidence]
    dropped = [item for item in last.evidence if item not in argument.evidence]
    sentences, known = case.reasoning(argument), case.reasoning(last)
    new = tuple(sentence for sentence in sentences if sentence not in known)
    if len(added) != 1 or len(dropped) != 1 or len(new) * 2 >= len(sentences):
        return None
    return f"Or likewise, with {item_titles(case, added)} in place of {item_titles(case, dropped)}", new


def reasoning_lines(case: Case) -> Iterator[str]:
    names = names_of(case)
    innocents = arguments_by_innocent(case)
    for suspect, arguments in innocents.items():
        is_partial = suspect in case.partly_deduced
        if not arguments:
            yield f"Nothing {'was found that ' if is_partial else ''}rules out {names[suspect]}."
        for place, argument in enumerate(arguments[:_TOLD_IN_FULL]):
            opening = "Or" if place else f"{capitalised(names[suspect])} is ruled out"
            told = (f"{opening} by {item_titles(case, argument.evidence)}", case.reasoning(argument))
            heading, sentences = (place and _as_a_change(case, argument, arguments[place - 1])) or told
            yield heading + (":" if sentences else ".")
            yield from (f"  {sentence}" for sentence in sentences)
        if more := arguments[_TOLD_IN_FULL:]:
            yield f"Or by {counted(len(more), 'more set')} of items, which `--format json` lists."
        if is_partial:
            yield f"The budget ran out, so other sets may also rule out {names[suspect]}."
        yield ""
    left = [names[suspect] for suspect, arguments in innocents.items() if not arguments]
    yield f"That leaves {joined([names[case.culprit], *left])}."


def lie_lines(case: Case) -> Iterator[str]:
    names = names_of(case)
    for suspect in case.suspects:
        statements = {topic.id: topic.statement for topic in suspect.topics}
        for topic in (topic for topic in suspect.topics if topic.refutes is not None):
            claim = " ".join(said.sentence(case.titles) for said in statements.get(str(topic.refutes), ()))
            ways = [item_titles(case, items) for items in topic.contradicted_by]
            if more := ways[_TOLD_IN_FULL:]:
                ways[_TOLD_IN_FULL:] = [counted(len(more), "other set")]
            yield f"{capitalised(names[suspect.id])} claims, in topic {topic.refutes}: {claim}"
            if ways:
                yield f"  To catch the lie, present {'; or '.join(ways)}. The answer is topic {topic.id}."
            else:
                yield f"  No evidence catches the lie, so topic {topic.id} never comes up."


def deduction_json(case: Case) -> JsonObject:
    """`reasoning` has the sentences for each set of `deduction`. Both are null for a case without facts."""
    if not has_facts(case):
        return {"deduction": None, "reasoning": None, "partly_deduced": []}
    innocents = arguments_by_innocent(case).items()
    return {
        "deduction": {who: [list(each.evidence) for each in arguments] for who, arguments in innocents},
        "reasoning": {
            who: [list(case.reasoning(each)) for each in arguments] for who, arguments in innocents
        },
        "partly_deduced": list(case.partly_deduced),
    }
