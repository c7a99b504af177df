"""A syntax tree as short text, so that a test can say in one line what it expects."""

from playproof_dsl import tree
from playproof_dsl.parser import parse
from playproof_dsl.source import Source


def parsed(text):
    return parse(Source("a.play", text))


def sketch(node):
    match node:
        case list() | tuple():
            return " ".join(map(sketch, node))
        case tree.Word():
            return repr(node.text) if node.quoted else node.text
        case tree.Number():
            return str(node.value)
        case tree.Dotted():
            return _key(node.words)
        case tree.Range():
            return f"(.. {sketch(node.low)} {sketch(node.high)})"
        case tree.Operation():
            return f"({node.operator} {sketch(node.parts)})"
        case tree.Call():
            return f"{node.function.text}({sketch(node.parts)})"
        case tree.Phrase():
            return f"<{sketch(node.parts)}>"
        case tree.Items():
            return f"[{sketch(node.parts)}]"
        case tree.Field():
            return f"{_key(node.key)}={sketch(node.value)}"
        case tree.Block():
            labels = [sketch(label) for label in (node.id, node.title) if label]
            return f"{' '.join([_key(node.kind), *labels])}{{{sketch(node.items)}}}"
        case tree.Table():
            rows = ["/".join(cell.text for cell in row.cells) for row in node.rows]
            return f"table({'; '.join(['/'.join(map(_key, node.columns)), *rows])})"
        case tree.Use():
            return f"use({node.path.text})"
    return "?"


def _key(words):
    return ".".join(word.text for word in words)
