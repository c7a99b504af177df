"""The translations of Playproof's own sentences that ship with it."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from playproof_dsl.gettext import po_catalog
from playproof_dsl.source import Source
from playproof_runtime.detective.play.languages import plain_tag


def is_english(tag: str) -> bool:
    return _primary(tag) == "en"


def built_in_sentences(tag: str) -> Mapping[str, str]:
    """By their English templates."""
    return _korean() if _primary(tag) == "ko" else {}


def _primary(tag: str) -> str:
    return plain_tag(tag).partition("-")[0]


@cache
def _korean() -> dict[str, str]:
    path = Path(__file__).with_name("sentences.ko.po")
    return {
        each.msgid: each.msgstr for each in po_catalog(Source(path.name, path.read_text(encoding="utf-8")))
    }
