"""A case in the terminal: reads the player's lines, and plays them through the protocol."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from playproof.cli.detective.terminal import interview
from playproof.cli.detective.terminal.names import split_name
from playproof.cli.detective.terminal.presenting import presentation
from playproof.cli.detective.terminal.saves import read_save, write_save
from playproof.cli.detective.terminal.screen import Screen, costs
from playproof.display.escaping import printable
from playproof.project.files import display_name
from playproof_dsl.diagnostics import capitalised, nearest, quoted
from playproof_runtime.detective import Case, Investigation
from playproof_runtime.detective.play.session import CaseSession
from playproof_runtime.detective.play.tables import DEPTHS
from playproof_runtime.detective.play.views import EvidenceView, LocationView, SuspectView
from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import JsonObject

if TYPE_CHECKING:
    from playproof.detective.model_judge import ModelJudge

_SYNONYMS = {
    **dict.fromkeys(("talk", "question"), "ask"),
    **dict.fromkeys(("hints", "topics"), "hint"),
    **dict.fromkeys(("suspects", "places", "locations", "view", "examine"), "look"),
    **dict.fromkeys(("notes", "evidence", "clues", "inventory", "status", "ap"), "notebook"),
    "?": "help",
    "h": "help",
    "exit": "quit",
    "resume": "load",
}
_DEPTH_WORDS = {
    **{word: depth for depth in DEPTHS for word in (depth, f"{depth}ly", depth[0])},
    **{str(number): depth for number, depth in enumerate(DEPTHS, 1)},
}
# The refusals whose detail is already a sentence for the player.
_WHOLE_SENTENCES = ("unknown_name", "not_now")
_FILLER = re.compile(r"^(?:to|at|in|with)\s+", re.IGNORECASE)


@dataclass
class PlayLoop:
    """`messages` are those sent so far. With `autosave`, `save_path` is written after each of them."""

    case: Case
    game: Investigation
    judge: ModelJudge | None = None
    save_path: Path | None = None
    autosave: bool = False
    is_recorded: bool = False
    messages: list[JsonObject] = field(default_factory=list)

    def __post_init__(self) -> None:
        # Saves are loaded into the table itself. All else is in the game's language.
        self._table, self.case = self.case, self.game.case
        self._screen = Screen()
        self._is_over = False
        self._listener: str | None = None
        self._awaiting_depth: str | None = None
        # In the order in which they claim a shortened word: `a` asks, and `s` searches.
        self._commands: dict[str, Callable[[str], None]] = {
            "ask": self._ask,
            "search": self._search,
            "look": self._look,
            "hint": self._hint,
            "accuse": self._accuse,
            "save": self._save,
            "load": self._load,
        }
        # In any other case, a line that starts with the word is a question.
        if self.case.rules.refuting:
            self._commands["present"] = self._present
        self._bare_commands: dict[str, Callable[[], None]] = {
            "notebook": lambda: self._screen.notebook(self.game.view()),
            "help": lambda: self._screen.help(self._commands),
            "quit": self._quit,
        }

    def run(self) -> None:
        """Until the accusation, `quit`, the end of the input or Ctrl-C."""
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  (gives `input` its editing keys and history)
        self._screen.briefing(self.game.view())
        try:
            while not self._is_over and self.game.outcome is None:
                self._screen.say()
                self._handle(_read(f"[{self.game.ap} AP] > "))
        except (EOFError, KeyboardInterrupt):
            self._screen.say()
        if self.game.outcome is not None:
            self._screen.verdict(self.case, self.game.view())
        elif self.autosave and self.save_path:
            self._screen.say(f"The game is saved in {display_name(self.save_path)}.")

    def _handle(self, line: str) -> None:
        try:
            if line:
                self._dispatch(line)
        except Refused as refusal:
            self._screen.say(
                refusal.detail if refusal.code in _WHOLE_SENTENCES else f"Sorry: {refusal.detail}.", "red"
            )

    def _dispatch(self, line: str) -> None:
        first, rest = [*line.split(maxsplit=1), ""][:2]
        word, (place, self._awaiting_depth) = first.lower(), (self._awaiting_depth, None)
        names = [*self._commands, *self._bare_commands]
        command = _SYNONYMS.get(word) or next((name for name in names if name.startswith(word)), "")
        if word in ("a", "as") and self._listener is not None and self._suspect_named(rest) is None:
            command = ""  # "A witness saw you.", "As you said, …"
        if place is not None and not rest and word in _DEPTH_WORDS:
            self._search_at(place, _DEPTH_WORDS[word])
        elif command in self._commands:
            self._commands[command](_FILLER.sub("", rest))
        elif command and not rest:
            self._bare_commands[command]()
        elif (addressed := self._addressed(line)) is not None:
            self._question(*addressed)
        elif (meant := nearest(word, names)) and (self._listener is None or not rest):
            raise Refused("not_now", f"{quoted(first)} is not a command; the nearest is `{meant}`.")
        elif self._listener is not None:
            self._question(self._listener, line)
        else:
            raise Refused("not_now", "To question someone, type `ask NAME QUESTION`. `help` has the rest.")

    def _addressed(self, line: str) -> tuple[str, str] | None:
        """`Ines, where were you?`"""
        match = re.match(r"([^,:]{1,60})[,:]\s*(\S.*)", line)
        named = match and self._suspect_named(match[1])
        return (named[0], match[2]) if match and named and not named[1] else None

    def _suspect_named(self, text: str) -> tuple[str, str] | None:
        with suppress(Refused):
            suspect, rest = split_name(text, self.case.suspects, "suspect", guess=False)
            return suspect.id, rest
        return None

    def _send(self, message: JsonObject) -> JsonObject:
        try:
            reply = CaseSession(self.game).handle(message)
        except Refused as refusal:
            reply = refusal.reply()
        self.messages.append(message)
        if self.autosave and self.save_path:
            try:
                write_save(self.save_path, self.game)
            except Refused as refusal:
                self._screen.say(f"Not saved: {refusal.detail}.", "red")
        return reply

    def _unlocked_suspect(self, id: str) -> SuspectView:
        suspect = next(suspect for suspect in self.game.view().suspects if suspect.id == id)
        if suspect.locked:
            raise Refused("not_now", f"{suspect.title} will not talk to you yet.")
        return suspect

    def _ask(self, text: str) -> None:
        suspect, question = split_name(text, self.case.suspects, "suspect")
        if question:
            self._question(suspect.id, question)
        else:
            self._listener = self._unlocked_suspect(suspect.id).id
            self._screen.say(f"{suspect.title} is listening. Type your question.")

    def _question(self, id: str, question: str) -> None:
        suspect, before, say = self._unlocked_suspect(id), self.game.view(), self._screen.say
        self._listener = id
        exchange = interview.exchange(self.game, id, question, self.judge)
        reply = self._send(exchange.message)
        paid = interview.topics_called(self.case, id, reply["topics"])
        self._screen.answers(self.case, suspect, paid or exchange.repeated)
        if exchange.judge_problem:
            say(f"That could not be scored: {exchange.judge_problem}. The topic stays open.", "red")
        elif exchange.evaded:
            say(f"{suspect.title} brushes that aside. Try a fuller question.")
        elif not paid:
            say(
                "You have heard that before."
                if exchange.repeated
                else f"{suspect.title} has nothing to say to that."
            )
        self._screen.earnings(self.case, reply, reply["ap"] - before.ap)
        self._screen.changes(before, self.game.view())

    def _present(self, text: str) -> None:
        before = self.game.view()
        id, items = presentation(text, before, self._listener)
        suspect, self._listener = self._unlocked_suspect(id), id
        reply = self._send({"do": "present", "suspect": id, "evidence": items})
        self._screen.answers(self.case, suspect, interview.topics_called(self.case, id, reply["topics"]))
        if not reply["topics"]:
            self._screen.say(f"{suspect.title} takes a look, and has nothing to add.")
        self._screen.earnings(self.case, reply, reply["ap"] - before.ap)
        self._screen.changes(before, self.game.view())

    def _hint(self, text: str) -> None:
        named = split_name(text or self._listener or "", self.case.suspects, "suspect")[0]
        suspect = self._unlocked_suspect(named.id)
        self._screen.hints(suspect, interview.open_topics(self.game, suspect.id))

    def _search(self, text: str) -> None:
        words = text.split()
        if words[1:] and words[0].lower() in DEPTHS:
            words = [*words[1:], words[0]]
        view = self.game.view()
        place, rest = split_name(" ".join(words), view.locations, "place")
        if place.locked:
            raise Refused("not_now", f"{place.title} is locked, for now.")
        if depth := _depth(rest.lower().rpartition(" ")[2]):
            self._search_at(place.id, depth)
        else:
            self._awaiting_depth = place.id
            self._screen.say(f"How will you search {place.title}: {costs(view)}?")

    def _search_at(self, place: str, depth: str) -> None:
        before = self.game.view()
        reply = self._send({"do": "search", "location": place, "depth": depth})
        if not reply["ok"]:
            advice = "Try again" if reply["error"] == "emergency_provided" else "Questions earn more"
            raise Refused("not_now", f"{capitalised(reply['detail'])}. {advice}.")
        title = next(location.title for location in before.locations if location.id == place)
        outcome = "You find:" if reply["found"] else "You find nothing new."
        if granted := reply.get("emergency", 0):
            self._screen.say(f"You have run out, and get {granted} emergency AP, this once.")
        self._screen.say(f"{title}, {depth} search (-{before.ap + granted - reply['ap']} AP). {outcome}")
        self._screen.changes(before, self.game.view())

    def _look(self, text: str) -> None:
        view = self.game.view()
        if text.lower() in ("", "around"):
            self._screen.overview(view)
            return
        rows: list[SuspectView | LocationView | EvidenceView] = [
            *view.suspects,
            *view.locations,
            *view.evidence,
        ]
        row = split_name(text, rows, "person, place or clue")[0]
        if isinstance(row, EvidenceView):
            self._screen.clues([row])
        else:
            self._screen.entry(row, view)
        if isinstance(row, SuspectView):
            self._screen.learnt(row)

    def _accuse(self, text: str) -> None:
        suspect = split_name(text, self.case.suspects, "suspect", guess=False)[0]
        question = f"Accuse {suspect.title}? That ends the case. [y/N] "
        if not sys.stdin.isatty() or _read(question).lower() in ("y", "yes"):
            self._send({"do": "accuse", "suspect": suspect.id})

    def _save(self, text: str) -> None:
        usual = self.save_path or Path(re.sub(r"[^\w-]", "_", self.case.id)[:50] + ".save.json")
        path = _path(text) if text else usual
        write_save(path, self.game)
        self.save_path = self.save_path if self.autosave else path
        self._screen.say(
            f"Saved in {display_name(path)}. To go on from here, play with --resume and that file."
        )

    def _load(self, text: str) -> None:
        if self.is_recorded:
            raise Refused("not_now", "A game that is being saved as a test cannot load another.")
        if (path := _path(text) if text else self.save_path) is None:
            raise Refused("not_now", "Type `load` and the name of a saved game.")
        self.game, self._listener = read_save(path, self._table, self.case.language or None), None
        self._screen.say(f"Loaded {display_name(path)}.")
        self._screen.notebook(self.game.view())

    def _quit(self) -> None:
        self._is_over = True


def _depth(typed: str) -> str | None:
    begun = [depth for depth in DEPTHS if typed and depth.startswith(typed)]
    return _DEPTH_WORDS.get(typed) or (begun[0] if begun else nearest(typed, DEPTHS))


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text.strip("\"'")))


def _read(prompt: str) -> str:
    line = input(printable(prompt)).lstrip("\ufeff").strip()
    if not sys.stdin.isatty():
        # Nothing echoes piped lines, and the transcript would make no sense without them.
        print(printable(line))
    return line
