"""The JSON Schemas of a match's saves and replays."""

from __future__ import annotations

from functools import partial

from playproof.schemas import stored_schema
from playproof_runtime.maze.replay import REPLAY_FORMAT, SAVE_FORMAT, _Stored

SCHEMAS = {
    "match-save": partial(stored_schema, SAVE_FORMAT, _Stored),
    "match-replay": partial(stored_schema, REPLAY_FORMAT, _Stored),
}
