import pytest

from core.errors import Refusal
from tournaments.formats.result_cards import Entry
from tournaments.formats.shorthand import read_shorthand


@pytest.mark.parametrize(
    ("typed", "entry"),
    [
        ("2-1", Entry(scores=(2, 1))),
        (" 2 – 1 ", Entry(scores=(2, 1))),
        ("11 7", Entry(scores=(11, 7))),
        ("2.5:1.5", Entry(scores=(2.5, 1.5))),
        ("1-1 B", Entry(scores=(1, 1), winner=1)),
        ("6-3, 4-6 7-5", Entry(games=[(6, 3), (4, 6), (7, 5)])),
        ("A", Entry(winner=0)),
        ("½-½", Entry(places=(1, 1))),
        ("- +", Entry(winner=1, outcome="walkover")),
        ("--", Entry(outcome="double_forfeit")),
    ],
)
def test_a_result_between_two(typed, entry):
    assert read_shorthand(typed, 2) == entry


def test_a_heat_is_a_place_for_each_side():
    assert read_shorthand("2, 1 - 3", 4) == Entry(places=[2, 1, None, 3])


@pytest.mark.parametrize("sides", [2, 3])
@pytest.mark.parametrize("typed", ["", "2", "2-1-0", "nan-1", "9" * 400 + "-1", "2-1 x", "²-1"])
def test_anything_else_is_refused(typed, sides):
    with pytest.raises(Refusal, match="Type a"):
        read_shorthand(typed, sides)
