"""Reference material that lives beside the checkout. Tests that need it skip where it is absent."""

from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
CASES = ROOT / "cases"
SHARED = ROOT.parent / "shared"
EXAMPLES = SHARED / "examples"

needs_shared = pytest.mark.skipif(
    not EXAMPLES.is_dir(), reason="../shared/examples is not beside the checkout"
)
