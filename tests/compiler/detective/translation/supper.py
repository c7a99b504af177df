"""A small case to translate, and ways to play the translator."""

import polib

from playproof.build.building import build
from playproof_runtime.detective import Case
from tests.compiling import playproof, write_files

POLICY = """
policy {
  quotas: off
  clues_against_culprit: 1
  critical_locations: 1
}
"""
SUPPER = """
case supper "The Last Supper" {
  language: en
  description: "He said \\"no\\".\\n=Then he fell."
  culprit: cook
  deal: fair

  suspect cook "The cook" {
    topic wages { keywords: "wages", "pay, at last" }
    topic past { keywords: childhood }
  }
  suspect maid "The maid" {
    topic notice { keywords: dismissed }
    topic past { keywords: childhood }
  }
  bonus probing { when: length(message) > 3 and message contains "why" }
  location pantry "The pantry" { requires: cook.wages }
  evidence poison "Poison" {
    at: pantry
    importance: critical
    implicates: cook
    hint: "- Who has the key?"
  }
  TRANSLATION
}
"""
KOREAN = {
    "title": "최후의 만찬",
    "description": '"안 돼"라고 했다.\n그리고 쓰러졌다.',
    "suspect.cook.title": "요리사",
    "topic.cook.wages.keywords": "월급, 급료",
    "topic.cook.past.keywords": "어린 시절",
    "suspect.maid.title": "하녀",
    "topic.maid.notice.keywords": "해고",
    "topic.maid.past.keywords": "어린 시절",
    "bonus.probing.when.why": "왜, 어째서",
    "location.pantry.title": "식료품실",
    "evidence.poison.title": "독약",
    "evidence.poison.hint": "=열쇠는 누구에게?",
}


def project(folder, file="ko.po", source=SUPPER):
    """The case, which uses a file that has just been extracted."""
    case = source.replace("TRANSLATION", f'translation ko {{ use "{file}" }}')
    write_files(folder, {"playproof.play": POLICY, "supper.play": case})
    assert translate(folder, "-o", folder / file).status == 0
    return folder


def translate(folder, *options, case="supper.play"):
    return playproof("translate", folder / case, "--language", "ko", *options)


def fill(path, texts):
    catalog = polib.pofile(str(path))
    for entry in catalog:
        entry.msgstr = texts.get(entry.msgctxt, entry.msgstr)
    catalog.save()


def entries(path):
    return {entry.msgctxt: entry for entry in polib.pofile(str(path))}


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def checked(folder, case="supper.play"):
    return build([folder / case])


def codes(folder, case="supper.play"):
    return [each.code for each in checked(folder, case).diagnostics]


def korean(folder, id="supper"):
    return checked(folder, f"{id}.play").tables.get(Case, id).in_language("ko")
