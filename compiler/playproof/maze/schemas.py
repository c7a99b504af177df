"""The JSON Schemas of a match's saves and replays."""

from __future__ import annotations

from functools import partial

from playproof.contract.schemas import stored_schema
from playproof_runtime.maze.play.saves import REPLAY_FORMAT, SAVE_FORMAT, Stored
from playproof_runtime.maze.play.series_session import SERIES_FORMAT, StoredSeries

SCHEMAS = {
    "match-save": partial(stored_schema, SAVE_FORMAT, Stored),
    "match-replay": partial(stored_schema, REPLAY_FORMAT, Stored),
    "series-save": partial(stored_schema, SERIES_FORMAT, StoredSeries),
}
