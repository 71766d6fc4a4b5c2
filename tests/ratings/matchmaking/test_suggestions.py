from datetime import date

import numpy as np
import pytest

from ratings.matchmaking.rules.pool import Pool
from ratings.matchmaking.rules.quality import MatchQuality
from ratings.matchmaking.rules.reasons import CLOSENESS_LABELS, describe_last_meeting
from ratings.matchmaking.rules.shapes import DOUBLES, SINGLES, MatchShape
from ratings.matchmaking.rules.suggestions import LastMet, suggest
from ratings.systems import SYSTEMS, Game, History, RatedSide
from tests.ratings.matchmaking.pools import pool_of

TODAY = date(2026, 6, 25)
STRANGERS = LastMet(TODAY, {}, {})


@pytest.mark.parametrize("kind", SYSTEMS.values())
def test_a_pool_makes_teams_as_strong_as_the_system_does(kind):
    system = kind()
    state = system.newcomers(5)
    games = [Game([RatedSide([p], 1), RatedSide([p + 1], 2)], time=p) for p in range(4)]
    system.rate(state, History.of(games))
    teams = [[0, 3, 4], [1, 2]]
    expected = system.strengths(state, [RatedSide(team) for team in teams], 30.0)
    np.testing.assert_allclose(Pool.of(system, state, 30.0).strengths(teams).table, expected.table)


@pytest.mark.parametrize(
    ("means", "sigma", "warning", "closeness"),
    [
        ([25, 25], 25 / 3, "unsure", "Too early to call"),
        ([25, 25], 1, None, "Even match"),
        ([25, 27], 1, None, "Close match"),
        ([20, 35], 1, "gap", "One-sided"),
        ([5, 45], 25 / 3, "gap", "One-sided"),
    ],
)
def test_poor_quality_is_blamed_on_its_cause(means, sigma, warning, closeness):
    verdict = MatchQuality.on(pool_of(means, sigma).alone)
    assert (verdict.warning, CLOSENESS_LABELS[verdict.closeness]) == (warning, closeness)


@pytest.mark.parametrize(
    ("last", "words"),
    [
        (None, "have never met"),
        (date(2026, 6, 26), "met today"),
        (date(2026, 6, 24), "met yesterday"),
        (date(2026, 6, 20), "met 5 days ago"),
        (date(2026, 6, 2), "have not met for 23 days"),
        (date(2026, 3, 9), "have not met since March"),
        (date(2025, 6, 9), "have not met since June 2025"),
    ],
)
def test_the_last_meeting_is_put_in_words(last, words):
    assert describe_last_meeting(last, TODAY) == words


def test_the_best_opponents_are_close_in_skill_and_not_met_lately():
    last_met = LastMet(TODAY, {}, {(0, 1): TODAY, (0, 2): date(2026, 3, 9)})
    found = suggest(pool_of([25, 25, 25.5, 40]), last_met, SINGLES, 5, player=0)
    assert [(one.sides[1], one.reason) for one in found] == [
        ((2,), "Even match, have not met since March"),
        ((1,), "Even match, met today"),
        ((3,), "One-sided, have never met"),
    ]


def test_suggested_matches_can_all_be_played_at_once():
    found = suggest(pool_of([10, 30, 10.5, 31, 20]), STRANGERS, SINGLES, 5)
    assert [one.sides for one in found] == [((0,), (2,)), ((1,), (3,))]


def test_doubles_pairs_the_strong_with_the_weak():
    (found,) = suggest(pool_of([10, 20, 30, 40]), STRANGERS, DOUBLES, 3)
    assert (found.sides, found.reason) == (((0, 3), (1, 2)), "Even match, new partners")


def test_too_few_players_get_no_suggestion():
    assert suggest(pool_of([25, 25]), STRANGERS, MatchShape(4, 1), 3) == []


def test_players_who_are_left_over_are_not_sent_to_a_mismatch():
    suggestions = suggest(pool_of([25, 25, 5, 45]), STRANGERS, SINGLES, 2)
    assert [suggestion.sides for suggestion in suggestions] == [((0,), (1,))]
