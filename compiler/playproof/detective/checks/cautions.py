"""What `compile` says of a finished case."""

from __future__ import annotations

from playproof_runtime.detective.play.reach import has_ap_to_spare
from playproof_runtime.detective.play.tables import Case


def cautions(case: Case) -> tuple[str, ...]:
    if case.deal != "fair" or case.fair_deals is not None or has_ap_to_spare(case.rules):
        return ()
    return (
        f"the fair deals of `{case.id}` are too many to store, so `start` must search for one. That is slow, "
        "and a runtime may give up with `no_fair_deal`. Give the case more AP, or fewer ways to its proof",
    )
