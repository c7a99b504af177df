"""Playproof's interpreter: loads compiled tables and plays them. It needs only the standard library.

Each game's typed API is in its own package: `detective`, `maze` and `castle`.
"""

from playproof_runtime.errors import Refused
from playproof_runtime.protocol import Host
from playproof_runtime.tables import Table, Tables, load_tables

__all__ = ["Host", "Refused", "Table", "Tables", "load_tables"]
