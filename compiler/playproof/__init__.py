"""Playproof's compiler. The names in `__all__` are its public API, and are defined in `api`.

They are imported on first use, because every command imports this package and few need them.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playproof.api import *  # noqa: F403
else:

    def __getattr__(name):
        api = import_module("playproof.api")
        if name != "__all__" and name not in api.__all__:
            raise AttributeError(f"module 'playproof' has no attribute {name!r}")
        return getattr(api, name)

    def __dir__():
        return [*globals(), *__getattr__("__all__")]
