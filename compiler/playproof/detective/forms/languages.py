"""The form of a language tag."""

from __future__ import annotations

import re

from playproof.binding.forms import words
from playproof.binding.forms.base import Reading
from playproof_dsl.diagnostics import Fault, quoted
from playproof_dsl.tree import Value

LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{1,8}){0,4}")
TAG_ADVICE = "write a language tag, such as `ko`, `en` or `pt_BR`"


class LanguageTag(words.Text):
    noun = "a language tag"

    def read(self, value: Value, reading: Reading) -> str:
        tag = super().read(value, reading)
        if tag and not LANGUAGE_TAG.fullmatch(tag):
            raise Fault("wrong-type", f"{quoted(tag)} is not a language tag", value.span, help=TAG_ADVICE)
        return tag
