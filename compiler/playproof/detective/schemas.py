"""The JSON Schemas of what detective cases read and store."""

from playproof.contract.schemas import stored_schema
from playproof.detective.json_source.schema import case_schema, strict_case_schema
from playproof_runtime.detective.play.records import Save
from playproof_runtime.detective.play.saves import SAVE_FORMAT

SCHEMAS = {
    "case": case_schema,
    "case-strict": strict_case_schema,
    "detective-save": lambda: stored_schema(SAVE_FORMAT, Save),
}
