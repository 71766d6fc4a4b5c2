"""The version of one part of a league, such as a tournament, as its pages name it."""

import re
from collections.abc import Mapping

# The league's id, the part's name, and a token.
PART_VERSION = re.compile(r"([0-9]{1,18})\.(\w+)\.\S+")


def part_version(league_id: int, version: str, part_versions: Mapping[str, str], part: str) -> str:
    return f"{league_id}.{part}.{part_versions.get(part, part_versions.get('', version))}"
