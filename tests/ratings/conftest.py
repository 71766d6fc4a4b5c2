import json

import pytest

from ratings.snapshots.services import updating


@pytest.fixture
def standings(command, league):
    """`standings("trueskill")` is everyone's item of the `leaderboard` command, by name."""

    def read(system="elo"):
        printed = command("leaderboard", league.slug, "--system", system, "--all", "--json")
        return {item["name"]: item for item in json.loads(printed)}

    return read


@pytest.fixture
def elo(standings):
    return lambda: {name: item["rating"] for name, item in standings().items()}


@pytest.fixture
def as_if_large(monkeypatch):
    """Leave every replay to a job, as a long history does."""
    monkeypatch.setattr(updating, "_is_small", lambda discipline: False)


@pytest.fixture
def tiny_blocks(monkeypatch):
    """A few matches then reach every seam between blocks, reads, stretches and writes."""
    monkeypatch.setattr("ratings.snapshots.rules.blocks.MATCHES_IN_A_BLOCK", 3)
    monkeypatch.setattr("ratings.snapshots.rules.replay.BLOCKS_AT_ONCE", 2)
    monkeypatch.setattr("ratings.snapshots.services.history.MATCHES_READ_AT_ONCE", 9)
    monkeypatch.setattr("ratings.snapshots.services.curves.MOST_BLOCKS_IN_A_TAIL", 2)
    monkeypatch.setattr(updating, "BLOCKS_WRITTEN_AT_ONCE", 2)
    monkeypatch.setattr(updating, "PLAYERS_WRITTEN_AT_ONCE", 5)
