"""Whatever has happened to a file, it gives a tournament that can be finished, or a message."""

import random

import pytest

from core.errors import Refusal
from exchange.other_tools.reader.files import read_tournament
from tests.exchange.other_tools import files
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
ODD_VALUES = [
    *(None, True, False, "", [], {}, [[]], -1, 0, 1, 2, 3, 50, 10**30, 1.5, float("nan"), "\0"),
    *("open", "complete", "skip", "swiss", "round robin", "double elimination", "9e99-1", "0--1"),
    *("0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-12:00"),
]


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


def with_damaged_bytes(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data) + 1)
        junk = rng.choice([rng.randbytes(1), bytes([rng.choice(b" 0123456789wb=+-UHZ\r")])])
        end = rng.choice([at, at + 1, at + 1, at + 1, at + 10, len(data)])
        data[at:end] = junk
    return bytes(data)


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
