"""The page: one case, with the script and the styles that play it."""

from __future__ import annotations

from base64 import b64encode
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from playproof.detective.proof.fair_deals import with_fair_deals
from playproof.display.templates import render
from playproof_runtime.detective import Case, Investigation
from playproof_runtime.detective.play.reach import has_ap_to_spare
from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import canonical, digest
from playproof_runtime.tables import Tables


def render_page(case: Case, seed: int, language: str | None = None) -> str:
    """The first game has this seed. Without a `language`, the page opens in the reader's, if the case has it."""
    case = _dealt_without_a_solver(case)
    # A seed or a language that the page would refuse is refused here.
    told = Investigation.start(case, seed, language=language).case
    embedded = {
        "tables": Tables([_without_meta(case)]).to_json(),
        "identity": digest([case.id, case.title, seed]),
        "seed": seed,
        "language": language and told.language,
    }
    script, style = (
        Path(__file__).with_name(f"page.min.{kind}").read_text("utf-8") for kind in ("js", "css")
    )
    return render(
        "detective/page/page.html",
        title=told.title,
        language=told.language.replace("_", "-"),
        embedded=_base64(canonical(embedded).encode()),
        script=script,
        script_hash=_base64(sha256(script.encode()).digest()),
        style=style,
        style_hash=_base64(sha256(style.encode()).digest()),
    )


def _dealt_without_a_solver(case: Case) -> Case:
    """Tables of version 1 do not say which deals are fair."""
    case = case if case.fair_deals else with_fair_deals(case)
    if case.deal == "fair" and case.fair_deals is None and not has_ap_to_spare(case.rules):
        raise Refused(
            "no_fair_deal",
            f"a page cannot deal `{case.id}` fairly, as its winnable deals are too hard to list; "
            "give the case more AP, or write `deal: raw`",
        )
    return case


def _without_meta(row: Any) -> Any:
    """`meta` is for a host, and may hold private notes or large images. No rule reads it."""
    parts = ("suspects", "topics", "bonuses", "locations", "evidence")
    inner = {name: tuple(map(_without_meta, getattr(row, name))) for name in parts if hasattr(row, name)}
    return replace(row, meta={}, **inner)


def _base64(data: bytes) -> str:
    return b64encode(data).decode()
