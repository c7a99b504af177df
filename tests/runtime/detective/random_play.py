"""Seeded random messages for a case, honest and not. The conformance vectors and the ports' tests use them."""

from copy import deepcopy

from playproof_runtime.detective.play.tables import DEPTHS

# Each is one way in which text can differ between runtimes: case, width, marks, scripts and UTF-16.
AWKWARD_TEXTS = [
    "Where WERE you last night, and why did nobody see you leave?",
    "why why why why why why",
    "Straße İSTANBUL ISPARTA ΟΔΟΣ ǅ ﬁn",
    "어젯밤 어디에 있었습니까?",
    "\u110b\u1165\u1103\u1175 Vie\u0323\u0302t ho\u0300a thu\u0309y",
    "昨夜はどこにいましたか 𠮷野家 ｗｈｙ ㍿",
    "🕯👩‍👩‍👧 𝐰𝐡𝐲 \uffee",
    "don’t “say” – w\u00adh\u200by\t\n\u2028 `x`",
    "\u200b",
    "",
]
_ODD_VALUES = [
    *(None, True, 0, -1, 7, 2**53 - 1, 2**53, -(10**18), 0.5, 1e-07, 2.5e-05, 1e300),
    *("", "__proto__", "constructor", "quick", "ask", "e\u0301\x7f\n", "😀" * 45),
    *([], [1, "a"], ["toString"], {}, {"b": [1.5], "__proto__": None}),
]
_QUALITIES = [1, 1, 1, 0.6, 0.5999999, 0.29, 0, 1e-07, 1.5e-06, None, -0.1, 1.01, True, "1"]
_TIMES = [0, 1700000000123, 12.25, 1e-05, "2026-01-01T00:00:00Z"]


def exchanges(host, case, random, count, mistakes=0.1):
    """Plays about so many messages, and yields each with its reply."""
    player = _Player(case, random)
    for _ in range(count):
        message = player.next_message()
        if random.random() < mistakes:
            message = spoiled(message, random)
        reply = host.handle(deepcopy(message))
        player.hear(message, reply)
        yield message, reply


def spoiled(document, random):
    """A copy with one part changed, dropped, repeated or moved."""
    root = [deepcopy(document)]
    owner, key = random.choice(list(_places(root)))
    value, kind = owner[key], random.random()
    if kind < 0.15 and owner is not root:
        del owner[key]
    elif kind < 0.7 and isinstance(value, bool):
        owner[key] = not value
    elif kind < 0.7 and isinstance(value, int):
        # Past 2^53, JavaScript would show a rounded number in its refusal.
        owner[key] = min(value + random.choice([-1, 1, 1, 10**6]), 2**53)
    elif kind < 0.7 and isinstance(value, list) and value:
        owner[key] = random.choice([value[::-1], [*value, value[0]], value[1:]])
    elif kind < 0.6 and isinstance(value, str):
        texts = (holder[name] for holder, name in _places(root))
        owner[key] = random.choice([text for text in texts if isinstance(text, str)])
    else:
        owner[key] = deepcopy(random.choice(_ODD_VALUES))
    return root[0]


def _places(owner):
    for key in owner if isinstance(owner, dict) else range(len(owner)):
        yield owner, key
        if isinstance(owner[key], (dict, list)):
            yield from _places(owner[key])


class _Player:
    def __init__(self, case, random):
        self._case, self._random = case, random
        self._told = [case.in_language(language) for language in case.languages or [None]]
        self._is_playing = False
        self._held, self._saves = [], []

    def hear(self, message, reply):
        self._held += reply.get("found", ())
        self._saves += [reply["save"]] if "save" in reply else []
        if reply["ok"] and message["do"] in ("start", "load"):
            self._is_playing = True
            self._held = list(self._case.rules.item_ids(self._case.rules.opening))
        elif reply.get("error") in ("game_over", "not_started") and self._random.random() < 0.7:
            self._is_playing = False

    def next_message(self):
        if not self._is_playing:
            return self._start()
        makers = {
            self._ask: 36,
            self._search: 28,
            self._present: 10,
            self._look: 16,
            self._load: 8,
            self._end: 3,
        }
        message = self._random.choices(list(makers), list(makers.values()))[0]()
        return message | self._sometimes(0.2, "time", _TIMES)

    def _sometimes(self, share, key, values):
        return {key: self._random.choice(values)} if self._random.random() < share else {}

    def _language(self):
        tags = self._case.languages
        choices = [*tags, *tags, *(f"{tag.upper()}_x" for tag in tags), "tlh"]
        return self._sometimes(0.6 if tags else 0.02, "language", choices)

    def _start(self):
        seed = self._random.choice([self._random.randrange(100), 2**53 - self._random.randint(1, 9), -3])
        return {"do": "start", "id": self._case.id, "seed": seed, **self._language()}

    def _words(self, told, suspect):
        random = self._random
        keywords = [word for topic in suspect.topics for word in topic.keywords]
        bonus_words = [part.value for row in told.bonuses for part in row.when.walk() if part.op == "literal"]
        names = [row.title for row in (*told.suspects, *told.locations)]
        pools = [pool for pool in (keywords, keywords, keywords, bonus_words, names, AWKWARD_TEXTS) if pool]
        words = " ".join(str(random.choice(random.choice(pools))) for _ in range(random.randint(1, 3)))
        return words.upper() if random.random() < 0.2 else words

    def _ask(self):
        told = self._random.choice(self._told)
        suspect = self._random.choice(told.suspects)
        return {
            "do": "ask",
            "suspect": suspect.id,
            "message": self._words(told, suspect),
            **self._sometimes(0.5, "response", [self._words(told, suspect)]),
            **self._sometimes(0.6, "quality", _QUALITIES),
        }

    def _search(self):
        location = self._random.choice([row.id for row in self._case.locations] or ["nowhere"])
        return {"do": "search", "location": location, "depth": self._random.choice(DEPTHS)}

    def _present(self):
        random, suspect = self._random, self._random.choice(self._case.suspects)
        sets = [list(items) for topic in suspect.topics for items in topic.contradicted_by]
        held = random.sample(self._held, min(len(self._held), random.randint(1, 4)))
        return {"do": "present", "suspect": suspect.id, "evidence": random.choice([held, *sets])}

    def _look(self):
        action = self._random.choice(["view", "save", "save", "integrity"])
        return {"do": action, **(self._language() if action == "view" else {})}

    def _load(self):
        if not self._saves:
            return {"do": "save"}
        save = self._saves[-1]
        return {
            "do": "load",
            "save": spoiled(save, self._random) if self._random.random() < 0.6 else save,
            **self._language(),
        }

    def _end(self):
        suspect = self._random.choice([self._case.culprit, self._random.choice(self._case.suspects).id])
        return self._random.choice(
            [*[{"do": "accuse", "suspect": suspect}] * 5, {"do": "end"}, {"do": "reload"}]
        )
