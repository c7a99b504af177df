"""The envelope of everything that users store: a format's name and version, and the way up from old ones."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import Json, JsonObject


def only_additions(document: JsonObject) -> JsonObject:
    """The migration to a version whose new fields all have defaults."""
    return document


@dataclass(frozen=True)
class Format:
    """`migrations[n]` turns version n + 1 into version n + 2, so adding one raises the version."""

    name: str
    migrations: tuple[Callable[[JsonObject], JsonObject], ...] = ()

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def stamp(self, body: JsonObject, version: int | None = None) -> JsonObject:
        """Give the oldest `version` that can hold the body, so that older hosts can still read it."""
        return {"format": self.name, "version": version or self.version, **body}

    def holds(self, document: Json) -> bool:
        return isinstance(document, dict) and document.get("format") == self.name

    def open(self, document: Json, what: str) -> JsonObject:
        """The document, brought up to the current version."""
        if not self.holds(document):
            raise Refused("malformed", f'{what} lacks "format": "{self.name}"')
        version = document.get("version")
        if type(version) is not int or version < 1:
            raise Refused("malformed", f'{what} needs a whole "version" of 1 or more')
        if version > self.version:
            raise Refused(
                "newer_format",
                f"{what} has format version {version}, and this Playproof reads up to {self.version}: "
                "upgrade Playproof",
            )
        current: JsonObject = document
        for migrate in self.migrations[version - 1 :]:
            current = migrate(current)
        return current
