"""A game as a document, and back."""

from __future__ import annotations

from dataclasses import replace

from playproof_runtime.detective.play.deals import MAX_DEALS, deal_number
from playproof_runtime.detective.play.integrity import audit, refuse_if_forged
from playproof_runtime.detective.play.records import Dealing, Save
from playproof_runtime.detective.play.rules import Rules
from playproof_runtime.detective.play.state import Progress
from playproof_runtime.errors import Refused
from playproof_runtime.formats import Format, only_additions
from playproof_runtime.json_codec import Json, JsonObject, decode, digest, encode, version_needed
from playproof_runtime.text import nfc

SAVE_FORMAT = Format("playproof-detective-save", (only_additions,))


def record(progress: Progress, dealing: Dealing) -> Save:
    """Without its checksum, which only a document needs."""
    rules = progress.rules
    return Save(
        id=rules.case.id,
        seed=dealing.seed,
        deal=dealing.number,
        rules=rules.hash,
        dealt_under=dealing.under,
        opening_evidence=tuple(sorted(rules.item_ids(rules.opening))),
        actions=tuple(progress.actions),
        state=progress.state(),
        checksum="",
    )


def write(progress: Progress, dealing: Dealing) -> JsonObject:
    save = record(progress, dealing)
    return SAVE_FORMAT.stamp(encode(replace(save, checksum=_checksum(save))), version_needed(save.actions))


def resume(rules: Rules, document: Json) -> tuple[Progress, Dealing]:
    save = decode(Save, SAVE_FORMAT.open(document, "the save"), "the save")
    if nfc(save.id) != rules.case.id:
        raise Refused("wrong_case", f"the save is of `{save.id}`, not of `{rules.case.id}`")
    integrity, progress = audit(rules, save)
    steps = [violation for violation in integrity.violations if violation.step is not None]
    if steps and save.rules != rules.hash:
        detail = f"the case has changed since this game was saved: {steps[0].detail}"
        raise Refused("content_changed", detail, step=steps[0].step)
    refuse_if_forged(integrity)
    is_intact = save.checksum == _checksum(save)
    # The checksum proves a fair deal's number, so a game stays honest whichever dealer chose it.
    is_in_doubt = save.dealt_under == rules.dealing_hash and (rules.case.deal == "raw" or not is_intact)
    if not 0 <= save.deal < MAX_DEALS or (is_in_doubt and _is_dealt_otherwise(rules, save)):
        raise Refused("forged", f"the save is not honest: its seed does not lead to deal {save.deal}")
    if not is_intact:
        detail = "its seed, deal or actions were edited, as they do not match its checksum"
        raise Refused("forged", f"the save is not honest: {detail}")
    return progress, Dealing(save.seed, save.deal, save.dealt_under)


def _is_dealt_otherwise(rules: Rules, save: Save) -> bool:
    try:
        return deal_number(rules, save.seed) != save.deal
    except Refused:
        return False


def _checksum(save: Save) -> str:
    """Gives away an edit that leaves the log legal, such as a luckier seed or a search taken back.

    Times are left out, because a host's JSON may write a number otherwise. Replay checks all the rest.
    """
    actions = [
        {key: value for key, value in action.items() if key != "time"} for action in encode(save.actions)
    ]
    return digest([save.seed, save.deal, save.dealt_under, actions])
