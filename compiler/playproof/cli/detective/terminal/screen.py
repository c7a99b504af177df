"""What the player is shown. Until the verdict it is drawn from the player's view alone."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Collection, Iterable, Sequence

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from playproof.cli.printing import wants_colour
from playproof.detective.proof.deduction_wording import arguments_by_innocent, item_titles
from playproof.detective.proof.lines import bonuses_in
from playproof.detective.proof.naming import names_of
from playproof.display.escaping import printable
from playproof_dsl.diagnostics import counted, joined
from playproof_runtime.detective import Case, View
from playproof_runtime.detective.play.conclusion import Conclusion
from playproof_runtime.detective.play.tables import DEPTHS, Topic
from playproof_runtime.detective.play.views import EvidenceView, LocationView, SuspectView
from playproof_runtime.json_codec import JsonObject

WIDEST = 100

_HELP = {
    "ask NAME QUESTION": "Question a suspect. After that, just type to go on with them",
    "present CLUES to NAME": "Show a suspect up to three clues that contradict what they said",
    "hint NAME": "What there is still to ask them about",
    "search PLACE DEPTH": "Spend AP on a search: quick, thorough or exhaustive",
    "look [NAME]": "The suspects and places, or one person, place or clue",
    "notebook": "All that you have found and learnt",
    "accuse NAME": "End the case",
    "save [FILE], load FILE": "Keep the game, or go back to one",
    "help, quit": "",
}


def _label(row: SuspectView | LocationView | EvidenceView) -> str:
    return f"{row.emoji} {row.title}".strip()


def costs(view: View) -> str:
    return joined(
        (f"{depth} ({cost} AP)" for depth, cost in zip(DEPTHS, view.cost.values(), strict=True)), "or"
    )


class Screen:
    def __init__(self) -> None:
        # A pipe gets whole paragraphs, for programs that search the output.
        self._width = min(shutil.get_terminal_size().columns, WIDEST) if sys.stdout.isatty() else None
        self._console = Console(
            width=self._width, color_system="standard" if wants_colour(sys.stdout) else None
        )

    def say(self, text: str = "", style: str = "", indent: int = 0) -> None:
        for line in printable(text).split("\n"):
            if self._width is None or not line:
                print(f"{' ' * indent}{line}".rstrip())
            else:
                self._console.print(Padding(Text(line, style), (0, 0, 0, indent), expand=False))

    def detail(self, text: str, style: str = "", indent: int = 5) -> None:
        if text:
            self.say(text, style, indent)

    def heading(self, text: str) -> None:
        self.say()
        self.say(text, "bold")

    def briefing(self, view: View) -> None:
        self.say(view.title, "bold underline")
        self.detail(view.description and f"\n{view.description}", indent=0)
        self.detail(view.victim and f"\nVictim: {view.victim}", indent=0)
        self.overview(view)
        if view.evidence:
            self.heading("In your notebook")
            self.clues(view.evidence)
        self.say()
        self.say(f"Questions earn action points (AP), up to {view.maximum}. A search is {costs(view)}.")
        self.say("Type `help` for the commands.")

    def help(self, commands: Collection[str]) -> None:
        for command, meaning in _HELP.items():
            if "present" in commands or not command.startswith("present"):
                self.say(f"{command:<24}{meaning}", indent=2)
        self.say("A name may be its number, or any part of it. Commands may be cut to their first letters.")

    def overview(self, view: View) -> None:
        lists: dict[str, Iterable[SuspectView | LocationView]] = {
            "Suspects": view.suspects,
            "Places": view.locations,
        }
        for heading, rows in lists.items():
            self.heading(heading)
            for number, row in enumerate(rows, 1):
                self.entry(row, view, f"{number}.")

    def entry(self, row: SuspectView | LocationView, view: View, bullet: str = "-") -> None:
        status = " (locked)" if row.locked else ""
        if isinstance(row, LocationView) and row.deepest:
            status = f" (searched: {row.deepest})"
        self.say(f"{bullet:>4} {_label(row)}{status}", "dim" if row.locked else "cyan")
        self.detail(row.description)
        if isinstance(row, LocationView) and row.walks:
            titles = {place.id: place.title for place in view.locations}
            self.detail(
                "Walk: " + ", ".join(f"{titles[walk.to]} {walk.minutes} min" for walk in row.walks), "dim"
            )

    def clues(self, items: Iterable[EvidenceView], bullet: str | None = "-") -> None:
        """With no bullet, they are numbered."""
        for number, item in enumerate(items, 1):
            self.say(f"{bullet or f'{number}.':>4} {_label(item)}", "yellow")
            self.detail(item.description)
            self._facts("Shows", item.shows)
            self.detail(item.significance or item.hint, "italic")

    def _facts(self, label: str, sentences: Sequence[str]) -> None:
        self.detail(f"{label}: {' '.join(sentences)}" if sentences else "", "bold")

    def answers(self, case: Case, suspect: SuspectView, topics: Iterable[Topic]) -> None:
        for topic in topics:
            about = f"{suspect.title} tells you about {topic.description or topic.title}."
            self.say(f"{suspect.title}: {topic.reply}" if topic.reply else about)
            self._facts("Claims", [said.sentence(case.titles) for said in topic.statement])

    def earnings(self, case: Case, reply: JsonObject, gained: int) -> None:
        remarks = [f"with the bonus {bonus.title}" for bonus in case.bonuses if bonus.id in bonuses_in(reply)]
        if reply["forfeited"]:
            remarks.append(f"{reply['forfeited']} lost to the cap of {case.ap.maximum}: spend some first")
        if gained or remarks:
            self.say(f"+{gained} AP" + (f" ({'; '.join(remarks)})" if remarks else ""), "green")

    def hints(self, suspect: SuspectView, topics: Sequence[Topic]) -> None:
        if keywords := [f'"{topic.keywords[0]}"' for topic in topics if topic.keywords]:
            self.say(f"With {suspect.title}, try a question with {joined(keywords, 'or')} in it.")
        if any(topic.refutes for topic in topics):
            self.say(f"Something that {suspect.title} said does not fit your evidence. Try `present`.")
        if not topics:
            self.say(f"{suspect.title} has nothing more to tell, for now.")

    def learnt(self, suspect: SuspectView) -> None:
        for topic in suspect.topics:
            self.say(f"   - {topic.description or topic.title}")
            self._facts("Claims", topic.statement)

    def notebook(self, view: View) -> None:
        lost = f", {view.forfeited} lost to the cap" if view.forfeited else ""
        self.say(f"You have {view.ap} of at most {view.maximum} AP ({view.spent} spent{lost}).")
        self.heading("Evidence" if view.evidence else "No evidence yet.")
        self.clues(view.evidence, None if any(item.shows for item in view.evidence) else "-")
        for suspect in view.suspects:
            if suspect.topics:
                self.heading(f"From {suspect.title}")
                self.learnt(suspect)

    def changes(self, before: View, after: View) -> None:
        held = {item.id for item in before.evidence}
        self.clues((item for item in after.evidence if item.id not in held), "+")
        earlier: list[SuspectView | LocationView] = [*before.suspects, *before.locations]
        later: list[SuspectView | LocationView] = [*after.suspects, *after.locations]
        for old, new in zip(earlier, later, strict=True):
            if old.locked and not new.locked:
                verb = "question" if isinstance(new, SuspectView) else "search"
                self.say(f"You can now {verb} {_label(new)}.", "green")
                self.detail(new.description)

    def verdict(self, case: Case, view: View) -> None:
        culprit = names_of(case)[case.culprit]
        sentences = {
            "solved": f"Solved. It was {culprit}, and you can prove it.",
            "guessed": f"Guessed. It was {culprit}, but your evidence does not prove it.",
            "wrong": f"Wrong. It was {culprit}.",
        }
        self.heading(sentences[str(view.outcome)])
        if view.conclusion is not None:
            self._reasoning(case, view, view.conclusion)
        if explained := [item for item in view.evidence if item.significance]:
            self.heading("What your evidence meant")
            for item in explained:
                self.say(f"   - {_label(item)}", "yellow")
                self.detail(item.significance or "")
        self.say()
        self.say(
            f"You found {len(view.evidence)} of {counted(len(case.evidence), 'clue')} for {view.spent} AP."
        )

    def _reasoning(self, case: Case, view: View, conclusion: Conclusion) -> None:
        names = names_of(case)
        self.heading("What follows from your evidence")
        for each in conclusion.ruled_out:
            self.say(f"   - Not {names[each.suspect]}, by {item_titles(case, each.evidence)}", "cyan")
            self.detail(" ".join(each.reasoning))
        left = joined(names[suspect] for suspect in conclusion.remaining)
        self.say(
            f"On your evidence, {left} could still have done it."
            if conclusion.remaining[1:]
            else f"That leaves {left}.",
            indent=3,
        )
        held = {item.id for item in view.evidence}
        for suspect, arguments in arguments_by_innocent(case).items():
            lacking = ([item for item in argument.evidence if item not in held] for argument in arguments)
            if missed := min(lacking, key=len, default=None):
                self.say(f"To rule out {names[suspect]}, you needed {item_titles(case, missed)}.", indent=3)
