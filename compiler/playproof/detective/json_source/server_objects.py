"""One object of the server's shape, on its way to the case's own form."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache

from playproof.binding.forms.words import Text
from playproof.binding.model import Member, Model
from playproof.detective.json_source.conversion import Trial, is_absent
from playproof.detective.json_source.misplaced import right_place
from playproof.detective.json_source.values import Context, json_members, safe_fix, with_same_letters
from playproof_dsl.diagnostics import Diagnostic, Fix, quoted
from playproof_dsl.located_json import Located

# What language models write in place of a key that the rules read.
_OTHER_WORDS = {
    "actionPoints": ("actionPointsConfig", "apConfig"),
    "initial": ("start", "starting", "initialAP"),
    "maximum": ("max", "cap", "maxAP", "maximumAP"),
    "emergency": ("emergencyAP", "emergencyAmount"),
    "costs": ("searchCosts",),
    "isGuilty": ("guilty", "isCulprit"),
    "apReward": ("ap",),
    "evidenceItems": ("evidence", "items", "clues"),
    "relatedSuspect": ("suspectId",),
    "discoveryProbability": ("probability", "chances"),
}
_OWN_FORM_ONLY = ("extends", "without", "constants")
_FOR_THE_HOST = ("meta", "metadata")


class ServerObject:
    """`own` gathers its keys as the own form has them. What is never taken goes to `meta`."""

    def __init__(self, node: Located, shape: type[Model] | None, context: Context) -> None:
        self.node = node
        self.own: dict[str, Located] = {}
        self._shape = shape
        self._members = (
            {key: each for key, each in json_members(shape).items() if key != "meta"} if shape else {}
        )
        self._context = context
        self._left = dict(node.parts)
        self._asked: list[str] = []
        self._opened: list[tuple[str, ServerObject]] = []

    def peek(self, key: str) -> Located | None:
        node = self.node.parts.get(key)
        return None if node is None or is_absent(node) else node

    def take(self, *keys: str) -> Located | None:
        """The first of these that is given."""
        self._asked += keys
        for key in keys:
            self._left.pop(key, None)
            if (node := self.peek(key)) is not None:
                return node
        return None

    def put(self, own_key: str, node: Located | None) -> None:
        if node is not None:
            self.own[own_key] = node

    def keep(self, *keys: str, **renamed: str) -> None:
        for own_key, key in {**{key: key for key in keys}, **renamed}.items():
            self.put(own_key, self.take(key))

    def open(self, key: str, node: Located, shape: type[Model] | None = None) -> ServerObject:
        """An object inside this one that has no `meta` of its own, so what is left of it joins this one's."""
        self._opened.append((key, ServerObject(node, shape, self._context)))
        return self._opened[-1][1]

    def adopt_fields(self) -> None:
        """A key of the own form counts here too. But the server may use it for data, so a bad value is no error."""
        for key in [key for key in self._left if key in self._members]:
            node, member = self._left[key], self._members[key]
            if key in self.own:
                is_harmless = isinstance(member.form, Text) or node.plain in (None, self.own[key].plain)
                reason = "" if is_harmless else "another key sets the same field"
            elif not (reason := self._why_unreadable(member, node)):
                self.put(key, self.take(key))
            if reason:
                self._ignore(key, node, reason, "fix it")

    def _why_unreadable(self, member: Member, node: Located) -> str:
        trial = Trial(replace(self._context, diagnostics=[]))
        if not is_absent(node):
            list(trial.member_items(member, node.copied()))
        return next((each.message for each in trial.context.diagnostics if each.severity == "error"), "")

    def _ignore(self, key: str, node: Located, reason: str, advice: str) -> None:
        message = f"{quoted(key)} is not read as a rule, and goes to `meta`: {reason}"
        advice += ", or rename it if it is only data for the host"
        self._context.diagnostics.append(
            Diagnostic("ignored-rule", message, node.key, "warning", help=advice)
        )

    def _report_stray_rules(self) -> None:
        for key, node in self._left.items():
            if is_absent(node) or key in self._members or key in _FOR_THE_HOST:
                continue
            if self._members and (key in _OWN_FORM_ONLY or (key == "template" and node.plain is True)):
                self._ignore(
                    key, node, "the server's shape cannot have it", "use the form of `playproof export`"
                )
            elif advice := right_place(key, self._shape):
                self._ignore(key, node, "it is in the wrong place", advice)
            elif isinstance(node.plain, dict):
                for name, part in node.parts.items():
                    if advice := right_place(name, None):
                        self._ignore(name, part, f"it is inside {quoted(key)}", advice)
        for _, inner in self._opened:
            inner._report_stray_rules()

    def finished(self) -> Located:
        self.adopt_fields()
        self._report_stray_rules()
        self._context.diagnostics.extend(self._misspellings())
        if rest := self._for_meta():
            self.own["meta"] = self.node.holding(rest)
        return self.node.holding(self.own)

    def _for_meta(self) -> dict[str, Located]:
        found = {key: node for key, node in self._left.items() if not node.is_broken}
        for key, inner in self._opened:
            if parts := inner._for_meta():
                found[key] = inner.node.holding(parts)
        return found

    def _misspellings(self) -> Iterator[Diagnostic]:
        known = (*self._asked, *(key for key in self._members if key not in self.own))
        absent = tuple(key for key in known if key not in self.node.parts)
        for key, node in self._left.items():
            if key not in known and key not in self._members and (meant := _meant(key, absent)):
                # Another word may hold another shape of value.
                fix = Fix(node.key, f'"{meant}"') if key not in _OTHER_WORDS.get(meant, ()) else None
                fix = safe_fix(node.key, meant) if with_same_letters(key, [meant]) else fix
                message, label = (
                    f"`{key}` means nothing to the rules, and goes to `meta`",
                    f"did you mean `{meant}`?",
                )
                yield Diagnostic("misspelt-key", message, node.key, "warning", label=label, fix=fix)
        for _, inner in self._opened:
            yield from inner._misspellings()


@lru_cache(maxsize=1024)
def _meant(key: str, known: tuple[str, ...]) -> str | None:
    by_letters = {name.lower().replace("_", ""): name for name in known}
    matches = get_close_matches(key[:100].lower().replace("_", ""), by_letters, n=1, cutoff=0.87)
    other_words = (name for name in known if key in _OTHER_WORDS.get(name, ()))
    return by_letters[matches[0]] if matches else next(other_words, None)
