import json
from math import inf, nan

import pytest

from core.errors import Refusal
from tournaments.formats.result_cards import Entry, ResultCard, score
from tournaments.formats.slots import Slot

KNOCKOUT = Slot(1, 1, (), through=1)
LEAGUE = Slot(1, 1, ())
BEST_OF_3 = Slot(1, 1, (), through=1, best_of=3)
HEAT = Slot(1, 1, (), through=2)


@pytest.mark.parametrize(
    ("slot", "entry", "places", "scores"),
    [
        (KNOCKOUT, Entry(scores=[1, 2]), (2, 1), (1, 2)),
        (KNOCKOUT, Entry(scores=[0, 0], winner=1), (2, 1), (0, 0)),
        (KNOCKOUT, Entry(winner=0), (1, 2), None),
        (KNOCKOUT, Entry(games=[[6, 3], [4, 6], [7, 5]]), (1, 2), (2, 1)),
        (KNOCKOUT, Entry(scores=[5, 2], winner=1, outcome="retired"), (2, 1), (5, 2)),
        (KNOCKOUT, Entry(scores=[1, 0], outcome="walkover"), (1, 2), None),
        (KNOCKOUT, Entry(outcome="double_forfeit"), (None, None), None),
        (LEAGUE, Entry(scores=[1, 1]), (1, 1), (1, 1)),
        (LEAGUE, Entry(places=[1, 1]), (1, 1), None),
        (BEST_OF_3, Entry(scores=[2, 0]), (1, 2), (2, 0)),
        (BEST_OF_3, Entry(games=[[3, 11]], winner=1), (2, 1), (0, 1)),
        (HEAT, Entry(scores=[7, 9, None, 9]), (3, 1, None, 1), (7, 9, None, 9)),
        (HEAT, Entry(scores=[9, 7, 7], places=[1, 3, 2]), (1, 3, 2), (9, 7, 7)),
    ],
)
def test_entry_becomes_a_card(slot, entry, places, scores):
    card = score(slot, range(1, len(places) + 1), entry)
    assert (card.places, card.scores) == (places, scores)
    assert ResultCard.from_json(json.loads(json.dumps(card.as_json()))) == card


@pytest.mark.parametrize(
    ("slot", "sides", "entry", "field"),
    [
        (KNOCKOUT, 2, Entry(), "scores"),
        (KNOCKOUT, 2, Entry(scores=[1, 1]), "winner"),
        (KNOCKOUT, 2, Entry(scores=[2, 1], winner=1), "winner"),
        (KNOCKOUT, 2, Entry(winner=2), "winner"),
        (KNOCKOUT, 2, Entry(winner=-1), "winner"),
        (KNOCKOUT, 2, Entry(scores=[1]), "scores"),
        (KNOCKOUT, 2, Entry(scores=[1, None]), "scores"),
        (KNOCKOUT, 2, Entry(scores=[nan, 1]), "scores"),
        (KNOCKOUT, 2, Entry(games=[[inf, 1]]), "games"),
        (KNOCKOUT, 2, Entry(games=[[6, 1]], scores=[0, 1]), "scores"),
        (KNOCKOUT, 2, Entry(winner=0, outcome="rain"), "outcome"),
        (LEAGUE, 2, Entry(scores=[0, 0], outcome="walkover"), "winner"),
        (BEST_OF_3, 2, Entry(scores=[1, 0]), "scores"),
        (BEST_OF_3, 2, Entry(scores=[3, 0]), "scores"),
        (BEST_OF_3, 2, Entry(scores=[2, 0.5]), "scores"),
        (HEAT, 3, Entry(places=[1, 2, 2]), "places"),
        (HEAT, 3, Entry(places=[1, None, None]), "outcome"),
        (HEAT, 3, Entry(places=[0, 1, 2]), "places"),
        (HEAT, 4, Entry(winner=0), "places"),
    ],
)
def test_bad_entry_is_refused_by_field(slot, sides, entry, field):
    with pytest.raises(Refusal) as refused:
        score(slot, range(1, sides + 1), entry)
    assert refused.value.field == field


def test_lowest_score_wins_each_game_but_most_games_win_the_series():
    assert score(KNOCKOUT, (1, 2), Entry(scores=[70, 72]), lowest_wins=True).winner == 1
    card = score(BEST_OF_3, (1, 2), Entry(games=[[70, 72], [68, 71]]), lowest_wins=True)
    assert (card.winner, card.scores) == (1, (2, 0))


def test_card_can_be_told_from_the_other_side():
    card = score(KNOCKOUT, (1, 2), Entry(games=[[6, 3], [6, 4]]))
    assert card.in_order((2, 1)) == score(KNOCKOUT, (2, 1), Entry(games=[[3, 6], [4, 6]]))
