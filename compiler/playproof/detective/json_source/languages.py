"""Text that JSON gives in several languages, `{"ko": …, "en": …}`, as `translation` blocks and back."""

from __future__ import annotations

from collections.abc import Iterator

from playproof.binding.model import Model
from playproof.detective.json_source.conversion import field
from playproof.detective.json_source.values import Context, word
from playproof.detective.models import Case
from playproof.detective.translation.matching import (
    Match,
    is_fuzzy,
    is_inherited,
    languages_of,
    translated_text,
)
from playproof.detective.translation.passages import SENTENCE
from playproof.detective.translation.word_lists import joined_words, split_words
from playproof_dsl import tree
from playproof_dsl.located_json import Located
from playproof_runtime.detective.play.languages import plain_tag, text_key
from playproof_runtime.json_codec import JsonObject


def add_translations(case: tree.Block, context: Context) -> None:
    """The case's fields already hold its own language. The others join its translations."""
    if not context.by_language:
        return
    blocks = {plain_tag(_id(each)): each for each in _children(case) if each.kind[0].text == "translation"}
    for key, value in list(_fields(case, "")):
        for tag, parts in _versions(value, context).items():
            span = parts[0].span
            if (block := blocks.get(plain_tag(tag))) is None:
                block = tree.Block((word("translation", span),), word(tag, parts[0].key), None, [], span)
                blocks[plain_tag(tag)] = block
                case.items.append(block)
            block.items.append(_text_block(key, value, parts))
    if not any(isinstance(item, tree.Field) and item.key[0].text == "language" for item in case.items):
        case.items.append(field("language", tree.Word(context.language, True, case.kind[0].span)))


def _id(block: tree.Block) -> str:
    return getattr(block.id, "text", "")


def _children(block: tree.Block) -> list[tree.Block]:
    return [item for item in block.items if isinstance(item, tree.Block) and item.id is not None]


def _fields(block: tree.Block, path: str) -> Iterator[tuple[str, tree.Value]]:
    for item in block.items:
        if isinstance(item, tree.Field):
            yield text_key(block.kind[0].text, path, item.key[0].text), item.value
    for child in _children(block):
        yield from _fields(child, f"{path}.{_id(child)}" if path else _id(child))


def _versions(value: tree.Value, context: Context) -> dict[str, list[Located]]:
    """Keywords may be a list for each language, or a list of words that each have their languages."""
    found: dict[str, list[Located]] = {}
    for each in (value, *tree.parts_of(value)):
        for tag, part in context.by_language.get(each.span, {}).items():
            found.setdefault(tag, []).append(part)
    return found


def _text_block(key: str, own: tree.Value, parts: list[Located]) -> tree.Block:
    span = parts[0].span
    original, translated = getattr(own, "text", ""), parts[0].plain
    if is_broken := isinstance(own, tree.Broken) or any(part.is_broken for part in parts):
        translated = ""
    elif isinstance(own, tree.Items):
        original = joined_words(each.text for each in own.parts if isinstance(each, tree.Word))
        translated = joined_words(each.plain for part in parts for each in part.parts.values() or [part])
    items: list[tree.Item] = [
        field("original", tree.Word(original, True, own.span)),
        field("translated", tree.Broken(span) if is_broken else tree.Word(translated, True, span)),
    ]
    return tree.Block((word("text", span),), word(key, span), None, items, span)


def spell_out_translations(case: Case, objects: dict[Model, JsonObject], is_complete: bool) -> None:
    """Rewrites the exported `objects` of a case. A text that is in use goes beside its original, if it can."""
    emptied = []
    for language in languages_of(case):
        if language.block is None:
            continue
        current = {match.entry: match for match in language.current()}
        kept = []
        for entry in language.block.texts:
            match = current.get(entry)
            if match and not is_complete and match.passage.form in ("text", "keywords"):
                _put_beside(objects[match.passage.owner], match, case.language, language.tag)
            elif match or entry.id.startswith(SENTENCE) or not is_inherited(entry):
                texts = {"original": entry.original, "translated": translated_text(entry)}
                mark = {"fuzzy": is_fuzzy(entry)} if "fuzzy" in objects[entry] else {}
                kept += [objects[entry] | texts | mark] if texts["translated"] else []
        found = objects[language.block]
        found["texts"] = kept
        if not (kept or is_complete):
            del found["texts"]
            emptied += [found] if current and len(found) == 1 else []
    if emptied:
        objects[case]["translations"] = [
            each for each in objects[case]["translations"] if each not in emptied
        ]
        if not objects[case]["translations"]:
            del objects[case]["translations"]


def _put_beside(found: JsonObject, match: Match, own: str, tag: str) -> None:
    name, text = match.passage.name, match.translated
    if not isinstance(found.get(name), dict):
        found[name] = {own: found.get(name) or match.passage.original}
    found[name][tag] = list(split_words(text)) if match.passage.form == "keywords" else text
