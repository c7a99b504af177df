import io

import polib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from playproof.detective.translation.word_lists import joined_words, split_words
from playproof_runtime.detective import Case, Investigation, rules_hash
from tests.compiler.detective.translation.supper import (
    KOREAN,
    POLICY,
    SUPPER,
    checked,
    codes,
    edit,
    entries,
    fill,
    korean,
    project,
    translate,
)
from tests.compiling import playproof, write_files


@pytest.fixture
def done(tmp_path):
    fill(project(tmp_path) / "ko.po", KOREAN)
    return tmp_path


def test_a_translated_case_is_clean_and_plays_in_korean(done):
    result = checked(done)
    assert result.diagnostics == ()
    case = result.tables.get(Case)
    game = Investigation.start(case, 1, language="ko")
    answer = game.ask("cook", "어째서 급료가 밀렸죠?")
    assert (answer.topics, answer.bonus) == (("wages",), "probing")
    assert game.view().description == KOREAN["description"]
    assert Investigation.start(case, 1, language="ko").ask("cook", "왜").bonus is None
    assert rules_hash(case) == rules_hash(korean(done))


def test_a_case_may_name_several_files_before_any_is_made(tmp_path):
    blocks = 'translation ko { use "korean.po" }\ntranslation fr { use "french.csv" }'
    write_files(tmp_path, {"playproof.play": POLICY, "supper.play": SUPPER.replace("TRANSLATION", blocks)})
    assert translate(tmp_path).status == 0
    assert "title" in entries(tmp_path / "korean.po") and not (tmp_path / "french.csv").exists()
    assert playproof("translate", tmp_path / "supper.play", "--language", "fr").status == 0
    assert checked(tmp_path).ok and not list(tmp_path.glob("supper.*.po"))


def test_an_entry_has_its_context_and_its_place(done):
    entry = entries(done / "ko.po")["evidence.poison.hint"]
    assert entry.comment == "The hint of evidence `Poison`. A tip for the player, shown with the item."
    assert entry.occurrences == [("supper.play", "21")]
    assert entries(done / "ko.po")["topic.cook.wages.keywords"].msgid == 'wages, "pay, at last"'


def test_another_library_reads_and_writes_the_file(done):
    pofile = pytest.importorskip("babel.messages.pofile")
    before, written = checked(done).tables, io.BytesIO()
    pofile.write_po(
        written, pofile.read_po(io.BytesIO((done / "ko.po").read_bytes()), abort_invalid=True), width=20
    )
    (done / "ko.po").write_bytes(written.getvalue())
    assert checked(done).tables == before


def test_what_is_missing_is_one_finding_and_falls_back(done):
    fill(done / "ko.po", {"title": "", "suspect.maid.title": " "})
    (finding,) = checked(done).diagnostics
    assert finding.message == "case `supper` lacks 2 texts in `ko`: `title` and `suspect.maid.title`"
    assert finding.file.endswith("ko.po") and finding.span.text == '"title"'
    assert korean(done).title == "The Last Supper"


def test_a_changed_text_is_outdated_then_fuzzy_and_keeps_the_translators_work(done):
    edit(done / "ko.po", "#. The hint", "# Ask the author.\n#. The hint")
    edit(done / "ko.po", '"Language: ko', '"Last-Translator: A model\\n"\n"Language: ko')
    edit(done / "supper.play", "Who has the key?", "Who had the key?")
    (finding,) = checked(done).diagnostics
    assert (finding.code, finding.span.text) == ("outdated-translation", '"=열쇠는 누구에게?"')
    assert korean(done).evidence[0].hint == "- Who had the key?"
    assert "1 to review" in translate(done).err
    edit(done / "supper.play", "Who had the key?", "Who held the key?")
    translate(done)
    entry = entries(done / "ko.po")["evidence.poison.hint"]
    assert (entry.fuzzy, entry.previous_msgid, entry.tcomment) == (
        True,
        "- Who has the key?",
        "Ask the author.",
    )
    assert polib.pofile(str(done / "ko.po")).metadata["Last-Translator"] == "A model"
    assert "marked as fuzzy" in checked(done).diagnostics[0].message
    edit(done / "ko.po", "#, fuzzy\n", "")
    assert codes(done) == [] and korean(done).evidence[0].hint == KOREAN["evidence.poison.hint"]


def test_extracting_twice_changes_nothing(done):
    translate(done)
    before = (done / "ko.po").read_bytes()
    assert "is up to date" in translate(done).err
    assert (done / "ko.po").read_bytes() == before


def test_a_removed_text_is_reported_set_aside_and_brought_back(done):
    edit(done / "supper.play", 'hint: "- Who', '# hint: "- Who')
    assert codes(done) == ["unused-translation"]
    translate(done)
    assert codes(done) == [] and entries(done / "ko.po")["evidence.poison.hint"].obsolete
    edit(done / "supper.play", "# hint:", "hint:")
    translate(done)
    assert codes(done) == [] and korean(done).evidence[0].hint == KOREAN["evidence.poison.hint"]


def test_a_renamed_id_keeps_its_translation_for_review(done):
    edit(done / "supper.play", "evidence poison", "evidence vial")
    translate(done)
    entry = entries(done / "ko.po")["evidence.vial.title"]
    assert (entry.msgstr, entry.fuzzy) == ("독약", True)


STORM = 'use "supper.play"\ncase storm "The Storm" {\n  extends: supper\n  without: probing\n}'


def test_a_variant_inherits_the_translation_of_all_that_it_does_not_change(done):
    write_files(done, {"storm.play": STORM})
    (finding,) = checked(done, "storm.play").diagnostics
    assert finding.message == "case `storm` lacks 1 text in `ko`: `title`" and finding.file.endswith(
        "storm.play"
    )
    assert (korean(done, "storm").title, korean(done, "storm").suspects[0].title) == ("The Storm", "요리사")
    assert 'translation ko { use "storm.ko.po" }' in translate(done, case="storm.play").err
    assert list(entries(done / "storm.ko.po")) == ["title"]
    edit(done / "storm.play", "  without", '  translation ko { use "storm.ko.po" }\n  without')
    assert codes(done, "storm.play") == ["outdated-translation"]
    edit(done / "storm.ko.po", "#, fuzzy\n", "")
    fill(done / "storm.ko.po", {"title": "폭풍"})
    assert codes(done, "storm.play") == [] and korean(done, "storm").title == "폭풍"
    assert korean(done).title == KOREAN["title"]


def test_a_variant_never_writes_into_the_file_of_its_base(done):
    write_files(done, {"storm.play": STORM})
    before = (done / "ko.po").read_bytes()
    assert translate(done, "-o", done / "ko.po", case="storm.play").status == 2
    assert (done / "ko.po").read_bytes() == before


def test_a_variants_blank_row_does_not_get_the_translation_of_the_bases_text(done):
    blank = '  translation ko { text title { original: "The Storm" } }\n  without'
    write_files(done, {"storm.play": STORM.replace("  without", blank)})
    assert korean(done, "storm").title == "The Storm"


def test_an_edit_to_the_file_is_seen_by_the_next_check(done):
    assert playproof("check", "--strict", done).status == 0
    fill(done / "ko.po", {"title": ""})
    assert playproof("check", "--strict", done / "ko.po").status == 1


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ('msgctxt "title"\nmsgid "A"\nmsgstr "lost quote\n', 3, "cannot be read"),
        ('msgctxt "title"\nmsgid "A"\nmsgstr "a "quote" inside"\n', 3, "cannot be read"),
        ('msgid "A"\nmsgstr "B"\n', 1, "no `msgctxt`"),
        ('msgctxt "title"\nmsgid "A"\n', 3, "`msgstr` is expected"),
        ('msgctxt "title"\nmsgid "A"\nmsgid_plural "As"\nmsgstr[0] "B"\n', 3, "plural"),
        ('msgctxt "title"\n# here\nmsgid "A"\nmsgstr "B"\n', 2, "cannot stand here"),
        ("<<<<<<< HEAD\n", 1, "`msgctxt` is expected"),
    ],
)
def test_a_broken_file_is_named_and_never_replaced(done, text, line, words):
    (done / "ko.po").write_text(text, encoding="utf-8")
    (error,) = checked(done).diagnostics
    assert (error.span.line, words in error.message) == (line, True), error.message
    assert translate(done, "-o", done / "ko.po").status == 1
    assert (done / "ko.po").read_text(encoding="utf-8") == text


def test_a_file_with_no_header_and_unusual_line_breaks_is_read_whole(done):
    text = 'msgctxt "victim"\nmsgid ""\nmsgstr ""\n\nmsgctxt "title"\nmsgid "The Last Supper"\nmsgstr "가\u2028나"'
    (done / "ko.po").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert korean(done).title == "가\u2028나"


def test_wrong_calls_are_refused_and_no_other_command_replaces_the_file(done):
    write_files(done, {"plain.play": SUPPER.replace("TRANSLATION", "").replace("language: en", "") + POLICY})
    assert "must name its own language" in translate(done, case="plain.play").err
    assert "ends in" in translate(done, "-o", done / "supper.play").err
    assert "is written in `en`" in playproof("translate", done / "supper.play", "--language", "en").err
    assert "not a language tag" in playproof("translate", done / "supper.play", "--language", "../x").err
    assert "is source" in playproof("compile", done / "plain.play", "-o", done / "ko.po").err


@given(st.lists(st.text(' a"\n,、가').filter(str.strip), max_size=4))
def test_any_keywords_survive_being_one_text(words):
    assert split_words(joined_words(words)) == tuple(words)


def test_a_translators_comment_can_allow_a_finding(done):
    fill(done / "ko.po", {"topic.maid.notice.keywords": "왜"})
    assert codes(done) == ["short-keyword"]
    catalog = polib.pofile(str(done / "ko.po"))
    catalog.find("dismissed").tcomment = "allow short-keyword: it is a whole word"
    catalog.save()
    translate(done)
    assert codes(done) == []


def test_a_file_outside_a_translation_is_one_mistake(done):
    edit(done / "supper.play", 'translation ko { use "ko.po" }', 'use "ko.po"')
    assert [each.message for each in checked(done).diagnostics] == [
        "a PO file belongs in a `translation` block"
    ]
