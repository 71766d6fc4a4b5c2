import pytest

from leagues.rules.scores import ScoreNotation


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("", ()),
        ("0-0", ((0, 0),)),
        ("11-7, 9:11;2.5--1", ((11, 7), (9, 11), (2.5, -1))),
        ("1e-07-0", ((1e-07, 0),)),
        ("11-7 9", None),
        ("11-7-3", None),
    ],
)
def test_a_list_of_games_is_read_whole_or_not_at_all(text, games):
    assert ScoreNotation().read_games(text) == games


@pytest.mark.parametrize(
    ("narrower", "text"),
    [
        ({"max_digits": 2}, "100-0"),
        ({"max_decimals": 1}, "0.25-0"),
        ({"allows_negatives": False}, "0--1"),
        ({"allows_exponents": False}, "1e-07-0"),
        ({"digit": "[0-9]"}, "٣-١"),
        ({"between_sides": "-"}, "3:1"),
        ({"between_games": ","}, "6-3 6-4"),
    ],
)
def test_a_notation_refuses_what_it_leaves_out(narrower, text):
    assert ScoreNotation().read_games(text)
    assert ScoreNotation(**narrower).read_games(text) is None


def test_a_comma_may_be_the_decimal_mark():
    assert ScoreNotation(decimal_mark="[.,]").read_pair("2,5-1.5") == (2.5, 1.5)
