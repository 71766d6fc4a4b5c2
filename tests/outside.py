"""Files from outside the project, which are read in place and never committed."""

from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


def outside_file(relative):
    path = SHARED / relative
    if not path.exists():
        pytest.skip(f"{relative} is outside data, and is not beside this checkout")
    return path
