"""Whatever has happened to a file, it gives a tournament that can be finished, or a message."""

import random

import pytest

from core.errors import Refusal
from exchange.other_tools.reader.files import read_tournament
from tests.exchange.other_tools import files
from tests.support.damage import ODD_VALUES, with_damaged_bytes
from tournaments.formats.play import play_out
from tournaments.formats.result_cards import Entry, score

ATTEMPTS = 200
EXPORTS = {
    "knockout": files.knockout,
    "double elimination": files.double_elimination,
    "double elimination under way": lambda: files.double_elimination(3),
    "groups": files.groups,
    "groups under way": lambda: files.groups(final_begun=False),
    "swiss": files.swiss,
}


def with_damaged_fields(export, rng):
    tournament = export["tournament"]
    for _ in range(rng.randint(1, 3)):
        records = tournament[rng.choice(["matches", "matches", "participants"])]
        record, other = (next(iter(rng.choice(records).values())) for _ in range(2))
        field = rng.choice(list(record))
        match rng.randrange(6):
            case 0:
                record[field] = rng.choice(ODD_VALUES)
            case 1 if len(records) > 1:
                records.pop(rng.randrange(len(records)))
            case 2:
                setting = rng.choice([name for name in tournament if not name.endswith("s")])
                tournament[setting] = rng.choice(ODD_VALUES)
            case _:
                record[field] = other[field]
    return files.as_bytes(export)


def is_accepted(data):
    try:
        imported = read_tournament(data, files.PARIS, files.NOW)
    except Refusal as refusal:
        message = str(refusal.message)
    else:
        results = sum(len(stage.cards) for stage in imported.facts.stages)
        assert len(imported.in_order_played(files.NOW)) == results
        state = play_out(imported.facts, lambda _, *played: score(*played, Entry(winner=0)))
        assert state.finished
        assert len({row.entrant for row in state.places}) == len(state.places) >= 2
        return True
    assert message.endswith(".")
    return False


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_with_damaged_fields(name):
    rng = random.Random(name)
    outcomes = {is_accepted(with_damaged_fields(EXPORTS[name](), rng)) for _ in range(ATTEMPTS)}
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    "file",
    [
        files.groups(),
        files.chess_open("162  W 1.0    D 0.5", "XXZ 4"),
        files.chess_open("092 Robin"),
    ],
    ids=["challonge", "swiss", "round robin"],
)
def test_a_file_with_damaged_bytes(file):
    rng = random.Random(0)
    data = files.as_bytes(file)
    assert {is_accepted(with_damaged_bytes(data, rng)) for _ in range(ATTEMPTS)} == {True, False}
