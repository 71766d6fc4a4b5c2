"""Files from outside the project, which are read in place and never committed."""

import os
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[3] / "shared"


def outside_file(relative):
    """The path of a file that a test needs. CI must have it; elsewhere the test skips."""
    path = SHARED / relative
    if not path.exists():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"{relative} is outside data, and is not beside this checkout")
    return path
