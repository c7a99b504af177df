"""The one exception that bad input raises, anywhere in Playproof."""


class Refused(Exception):
    """Input that Playproof will not act on.

    `code` is a stable snake_case word for programs; `detail` names the place and the cause for people.
    `facts` are further keys of the protocol's reply, such as the step at which a replay went wrong.
    """

    def __init__(self, code: str, detail: str, **facts: object) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
        self.facts = facts

    def __str__(self) -> str:
        return self.detail

    def reply(self) -> dict[str, object]:
        return {"ok": False, "error": self.code, "detail": self.detail, **self.facts}


class NoSuchTable(Refused):
    """`kinds` are those of the tables that may have been meant, so that a front end can say what suits them."""

    def __init__(self, code: str, detail: str, kinds: tuple[str, ...] = ()) -> None:
        super().__init__(code, detail)
        self.kinds = kinds
