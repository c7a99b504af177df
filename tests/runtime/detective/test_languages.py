from dataclasses import replace

import pytest

from playproof_runtime import Tables
from playproof_runtime.detective import Investigation, rules_hash
from playproof_runtime.detective.play.phrases import Phrase, Title
from playproof_runtime.detective.play.tables import Translation
from tests.runtime.detective.builders import (
    bonus,
    call,
    case,
    hosted,
    item,
    literal,
    name,
    refusal_of,
    skerry_point,
    suspect,
    topic,
)

WAS_AT = "{who} was at {place}"
SEEN = Phrase(WAS_AT, {"who": Title("suspect", "ann"), "place": Title("location", "shed")})
NAMES_A_PLACE = call("any", call("each", name("places"), call("contains", name("response"), name("name"))))
KOREAN = Translation(
    "ko",
    texts={"title": "헛간", "suspect.ann.title": "앤", "location.shed.title": "창고", "culprit": "bob"},
    keywords={"ann.alibi": ("어디",)},
    when={"why": call("contains", name("message"), literal("왜"))},
    templates={WAS_AT: "{who}은(는) {place}에 있었다"},
)
ENGLISH = case(
    suspect("ann", topic("alibi", ["where"]), topic("debts", ["money"])),
    suspect("bob"),
    bonus("why", "why"),
    bonus("place", NAMES_A_PLACE),
    replace(item("photo", automatic=True), shows=(SEEN,)),
    item("boots", "shed"),
)
BOTH = replace(ENGLISH, language="en", translations=(KOREAN,))


def test_a_language_has_its_own_keywords_and_bonus_words():
    game = Investigation.start(BOTH, 1, language="ko")
    ignored = game.ask("ann", "where, and why?", "In the Shed.")
    assert (ignored.topics, ignored.bonus) == ((), None)
    answer = game.ask("ann", "왜, 어디에?")
    assert (answer.topics, answer.bonus) == (("alibi",), "why")
    assert game.ask("ann", "?", "창고에요.").bonus == "place"


def test_what_is_not_translated_falls_back_and_a_rule_is_never_replaced():
    game = Investigation.start(BOTH, 1, language="ko")
    assert game.ask("ann", "money").topics == ("debts",)
    assert [row.title for row in game.view().suspects] == ["앤", "Bob"]
    assert game.accuse("ann") == "guessed"


def test_a_view_in_another_language_leaves_the_game_in_its_own():
    host = hosted(BOTH)
    korean, english = (host.handle({"do": "view", **more})["view"] for more in ({"language": "ko"}, {}))
    assert (korean["title"], korean["language"], korean["languages"]) == ("헛간", "ko", ["en", "ko"])
    assert korean["evidence"][0]["shows"] == ["앤은 창고에 있었다."]
    assert english["evidence"][0]["shows"] == ["Ann was at Shed."]
    assert host.handle({"do": "ask", "suspect": "ann", "message": "where"})["topics"] == ["alibi"]


def test_a_save_is_the_same_in_every_language_and_goes_on_in_another():
    english, korean = Investigation.start(ENGLISH, 3), Investigation.start(BOTH, 3, language="ko")
    english.ask("ann", "where", quality=1)
    korean.ask("ann", "어디", quality=1)
    assert english.save() == korean.save()
    host = hosted(BOTH)
    assert host.handle({"do": "load", "save": english.save(), "language": "ko"}) == {"ok": True, "ap": 4}
    assert host.handle({"do": "ask", "suspect": "ann", "message": "왜"})["bonus"] == "why"


def test_the_deal_and_the_hash_do_not_depend_on_the_language():
    plain = skerry_point()
    same = {f"{row.id}.{each.id}": ("뭐",) for row in plain.suspects for each in row.topics}
    both = replace(plain, language="en", translations=(Translation("ko", {}, same, {}, {}),))
    assert rules_hash(both) == rules_hash(both.in_language("ko")) == rules_hash(plain)
    saves = [Investigation.start(both, seed, language="ko").save() for seed in range(40)]
    assert saves == [Investigation.start(plain, seed).save() for seed in range(40)]
    assert any(save["deal"] for save in saves)


@pytest.mark.parametrize(("asked", "given"), [("KO", "ko"), ("ko_KR", "ko"), ("en-GB", "en"), (None, "en")])
def test_a_longer_tag_falls_back_on_its_language(asked, given):
    assert Investigation.start(BOTH, 1, language=asked).view().language == given


@pytest.mark.parametrize("action", ["start", "load", "view"])
def test_an_unknown_language_is_refused_and_changes_nothing(action):
    host = hosted(BOTH)
    save = host.handle({"do": "save"})["save"]
    host.handle({"do": "ask", "suspect": "ann", "message": "where"})
    reply = host.handle({"do": action, "save": save, "language": "kok"})
    assert (reply["error"], reply["languages"]) == ("unknown_language", ["en", "ko"])
    assert reply["detail"] == "`test` has no language `kok`; it has en, ko"
    assert host.handle({"do": "view"})["view"]["ap"] == 4


@pytest.mark.parametrize(
    ("title", "template", "sentence"),
    [
        ("오민규", "{who}은(는) 갔다", "오민규는 갔다."),
        ("강세린", "{who}이(가) 갔다", "강세린이 갔다."),
        ("오민규", "{who}을(를) 봤다", "오민규를 봤다."),
        ("강세린", "{who}과(와) 갔다", "강세린과 갔다."),
        ("Ann", "{who}은(는) 갔다", "Ann은(는) 갔다."),
    ],
)
def test_a_korean_particle_follows_the_word_before_it(title, template, sentence):
    who = Title("suspect", "ann")
    assert Phrase(template, {"who": who}).sentence({who: title}) == sentence


@pytest.mark.parametrize(
    "changes",
    [
        {"language": ""},
        {"translations": (KOREAN, replace(KOREAN, language="KO"))},
        {"translations": (replace(KOREAN, keywords={"ann.alibi": ()}),)},
        {"translations": (replace(KOREAN, keywords={"ann.alibi": (" ",)}),)},
        {"translations": (replace(KOREAN, keywords={"ann.nothing": ("뭐",)}),)},
        {"translations": (replace(KOREAN, when={"why": call("explode")}),)},
    ],
)
def test_tables_with_a_broken_translation_do_not_load(changes):
    assert refusal_of(Tables.from_json, Tables([replace(BOTH, **changes)]).to_json()).code == "bad_tables"
