import random
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from core.errors import Refusal
from ratings.matchmaking.rules.meetings import opponents_in, partners_in
from ratings.matchmaking.rules.rounds import Round, next_round
from ratings.matchmaking.rules.shapes import DOUBLES, SINGLES, MatchShape
from tests.ratings.matchmaking.pools import pool_of

SKILLS = np.random.default_rng(0).normal(25, 3, 121).tolist()


def night(attendance, shape, courts, skills=SKILLS):
    """The rounds of a night, given who is there for each."""
    rounds = []
    generator = np.random.default_rng(1)
    for present in map(list, attendance):
        pool = pool_of([skills[player] for player in present])
        drawn = next_round(pool, present, rounds, shape, courts, generator)
        playing = [player for match in drawn for side in match.sides for player in side]
        assert len(playing) == len(set(playing) & set(present))
        rounds.append(Round([match.sides for match in drawn], sorted(set(present) - set(playing))))
    return rounds


def counted(pairs_in, rounds):
    return Counter(pair for one in rounds for match in one.matches for pair in pairs_in(match))


@pytest.mark.parametrize("shape", [SINGLES, DOUBLES, MatchShape(4, 1)])
def test_eleven_players_on_two_courts_rest_equally_all_night(shape):
    rests = Counter(dict.fromkeys(range(11), 0))
    for one in night([range(11)] * 12, shape, 2):
        assert len(one.resting) == 11 - 2 * shape.seats
        rests.update(one.resting)
        assert max(rests.values()) - min(rests.values()) <= 1


def test_nobody_has_the_same_partner_twice_or_rests_twice_running_in_a_short_night():
    rounds = night([range(11)] * 6, DOUBLES, 2)
    assert max(counted(partners_in, rounds).values()) == 1
    assert not any(set(a.resting) & set(b.resting) for a, b in pairwise(rounds))


def test_singles_brings_new_opponents():
    assert max(counted(opponents_in, night([range(10)] * 4, SINGLES, 5)).values()) == 1


def test_two_halves_that_take_turns_on_one_court_come_to_mix():
    rounds = night([range(8)] * 8, DOUBLES, 1)
    assert len({tuple(one.resting) for one in rounds}) > 2


@pytest.mark.parametrize(
    ("shape", "skills", "expected"),
    [
        (SINGLES, [10, 30, 11, 31], [[[0], [2]], [[1], [3]]]),
        (DOUBLES, [10, 20, 30, 40], [[[0, 3], [1, 2]]]),
        (MatchShape(3, 1), [10, 30, 11, 31, 12, 32], [[[0], [2], [4]], [[1], [3], [5]]]),
    ],
)
def test_the_first_round_makes_the_most_even_matches(shape, skills, expected):
    (first,) = night([range(len(skills))], shape, 9, skills)
    assert sorted(sorted(map(sorted, match)) for match in first.matches) == expected


@pytest.mark.parametrize(
    ("players", "courts", "sizes"),
    [
        (11, 3, [4, 4, 3]),
        (11, 2, [4, 4]),
        (5, 2, [4]),
        (6, 2, [3, 3]),
        (3, 1, [3]),
        (12, 9, [4] * 3),
    ],
)
def test_a_table_may_be_one_short_so_that_more_can_play(players, courts, sizes):
    (first,) = night([range(players)], MatchShape(4, 1), courts)
    assert list(map(len, first.matches)) == sizes


def test_a_latecomer_plays_at_once_and_has_no_rests_to_catch_up_on():
    rounds = night([range(5)] * 7 + [range(6)] * 6, DOUBLES, 1)[7:]
    assert 5 not in rounds[0].resting
    assert sum(5 in one.resting for one in rounds) <= 2


@pytest.mark.parametrize("latecomer", range(5, 12))
def test_a_latecomer_plays_at_once_though_nobody_else_has_rested(latecomer):
    assert latecomer not in night([range(4), [*range(4), latecomer]], DOUBLES, 1)[1].resting


def test_those_who_stay_rest_equally_while_others_come_and_go():
    rng = random.Random(3)
    attendance = [[*range(7), *rng.sample(range(7, 14), rng.randint(0, 7))] for _ in range(12)]
    rests = Counter(dict.fromkeys(range(7), 0))
    for one in night(attendance, DOUBLES, 2):
        rests.update(player for player in one.resting if player < 7)
        assert max(rests.values()) - min(rests.values()) <= 1


@pytest.mark.parametrize(("players", "message"), [(3, "at least 4"), (121, "at most 120")])
def test_too_few_or_too_many_are_refused(players, message):
    with pytest.raises(Refusal, match=message):
        night([range(players)], DOUBLES, 2)
