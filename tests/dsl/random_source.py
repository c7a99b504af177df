"""Valid source of any shape, typed as untidily as the grammar allows."""

from hypothesis import strategies as st

GAPS = ["", " ", " ", "   ", "\t", "\u00a0"]
NAMES = ["a", "bb", "long_name", "x-1", "이름", "Nguye\u0302\u0303n", '"two words"']
COMMENTS = ["#", "# note", "#tight  ", '# a | b { "', "# 어디 💡", "＃ wide"]
LITERALS = [
    *NAMES,
    *["1", "2.5", "9 m/s", "6min  23s", "0:06:23", "+5%", "5..10  wood", "a . b", "a+b", "a  -  b", "[]"],
    *[
        '"# , } |"',
        "“curly”",
        "f(a,b)",
        "( a  or\n b )",
        "[ 1, # why\n\n 2,\n]",
        "(a # why\n)",
        "f(a,# why\nb)",
    ],
    *['"""one"""', '"""\n  one\n\n    two\n  """', '""" one\n\ttwo """', '"""\n  one\n \n   two"""'],
]
CELLS = [
    "",
    "1",
    "200",
    "text, more",
    "어디",
    "💡",
    "👩\u200d🔧",
    "e\u0301",
    "a\\|b",
    "#1",
    '"q"',
    "a\\ ",
    "x\ty",
]


class _Typist:
    def __init__(self, random):
        self._random = random
        self.pick = random.choice
        self._keys = 0

    def gap(self):
        return self.pick(GAPS)

    def key(self):
        self._keys += 1
        return self.pick(["k", "key", "키", "a.k"]) + str(self._keys)

    def comment(self):
        return self.gap() + self.pick(["", "", self.pick(COMMENTS)])

    def field(self):
        items = [self.pick(LITERALS) for _ in range(self.pick([1, 1, 2, 3]))]
        comma = self.gap() + "," + self.pick([" ", "  ", f"{self.comment()}\n{self.gap()}", "\n     "])
        return f"{self.key()}{self.gap()}:{self.gap()}{comma.join(items)}"

    def row(self, cells):
        return f"{self.gap()}|" + "".join(f"{self.gap()}{cell}{self.gap()}|" for cell in cells)

    def table(self):
        columns = self.pick([1, 2, 4])
        lines = [self.row(f"c{self.key()}" for _ in range(columns)) + self.comment()]
        for number in range(self.pick([1, 2, 5])):
            cells = [f"r{number}", *(self.pick(CELLS) for _ in range(columns - 1))]
            odd = [self.row([self.pick(["-", ":-:", "---:", ""])] * columns), self.pick(COMMENTS)]
            lines.append(self.pick([*[self.row(cells) + self.comment()] * 3, *(odd if number else ())]))
        return "\n".join(lines) + "\n"

    def block(self, depth):
        label = self.pick(["", f" {self.pick(NAMES)}", " 1 .. 2", f'  x{self.gap()}"Title"'])
        head = self.key() + label + self.pick([self.gap(), self.gap(), "\n"]) + "{"
        if self.pick([True, False, False]):
            return head + self.gap() + self.pick(["", f"{self.key()}:{self.gap()}1 "]) + "}"
        return f"{head}{self.comment()}\n{self.items(depth + 1)}{self.gap()}}}"

    def items(self, depth):
        lines = []
        for _ in range(self._random.randint(0, 6 - depth)):
            sort = self.pick(["field", "field", "field", "table", "block", "blank", "comment"])
            if sort == "table":
                lines.append(self.table())
            elif sort in ("blank", "comment"):
                lines.append(self.comment())
            else:
                code = self.block(depth) if sort == "block" and depth < 3 else self.field()
                lines.append(self.gap() + code + self.comment())
        return "".join(f"{line}\n" for line in lines)


def random_items():
    """Every key is unique, so the text can stand in a `meta` block, which takes anything."""
    return st.randoms(use_true_random=False).map(lambda random: _Typist(random).items(0))
