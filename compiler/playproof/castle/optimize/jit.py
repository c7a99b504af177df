"""How the search's inner loops are compiled, and where the machine code is kept between runs."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from pickle import UnpicklingError
from typing import TypeVar, cast

from numba import njit
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., object])

# Nothing compiled allocates, divides by zero or works on whole arrays, so numba's support for those is left out.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True, "no_rewrites": True}
_COMPILED_FILES = ("jit", "layout", "stocks", "missions", "play", "moves", "anneal")


def compiled(function: Function) -> Function:
    """A function that only other compiled functions call. LLVM inlines it; numba's `inline` doubles the wait."""
    return cast(Function, register_jitable(**_OPTIONS)(function))


def entry(function: Function) -> Function:
    """A function that Python calls. It lets go of the interpreter lock, so threads run it side by side."""
    # numba would notice a change to this function's file alone, and not to the files of those it calls.
    function.__qualname__ += f"_{_source_digest()}"
    uncached = njit(function, nogil=True, **_OPTIONS)
    try:
        chosen = njit(function, nogil=True, cache=True, **_OPTIONS)
    except RuntimeError:  # neither the install folder nor the user's cache folder can be written
        chosen = uncached

    def call(*arguments: object) -> object:
        nonlocal chosen
        try:
            return chosen(*arguments)
        except (OSError, EOFError, UnpicklingError):  # the cache is damaged, or its disk is full
            chosen = uncached
            return chosen(*arguments)

    return cast(Function, call)


def _source_digest() -> str:
    files = (Path(__file__).with_name(f"{name}.py") for name in _COMPILED_FILES)
    return sha256(b"".join(file.read_bytes() for file in files if file.is_file())).hexdigest()[:12]
