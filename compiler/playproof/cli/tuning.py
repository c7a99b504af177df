"""What `tune` hands to a game's side of it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from playproof.build.pipeline import Analysis, analyse
from playproof.cli.options import TextOrJson
from playproof.cli.printing import say, say_json
from playproof_runtime.json_codec import JsonObject


@dataclass(frozen=True)
class Request:
    """`source` is None for compiled tables."""

    source: Analysis | None
    params: list[str]
    target: str | None
    seed: int
    workers: int | None
    format: TextOrJson

    def show(self, text: str, json: JsonObject) -> None:
        if self.format is TextOrJson.text:
            say(text)
        else:
            say_json(json)


def with_edit(source: Analysis, id: str, edit: Mapping[str, str]) -> tuple[Analysis, str | None]:
    """The source checked again with these values in one block, and its first error."""
    analysis = analyse(source.entry, {id: "".join(f"{path}: {text}\n" for path, text in edit.items())})
    return analysis, next((each.message for each in analysis.diagnostics if each.severity == "error"), None)
