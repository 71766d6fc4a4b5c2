"""Places that came from scores follow, when a discipline changes which score wins."""

from dataclasses import replace

import pytest

from leagues.models import Match
from leagues.rules.results import Result, Side
from leagues.services.matches import record_match, restore_match, result_checker, void_match
from tests.support.cup import Cup
from tests.support.tabs import Tab


@pytest.fixture
def switch(signed_in, organiser, discipline):
    def press(lowest_wins="on"):
        tab = Tab(signed_in(organiser), f"/disciplines/{discipline.pk}/")
        return tab.press("Save", {"lowest_wins": lowest_wins})

    return press


def places(match):
    return [side.place for side in Match.objects.get(pk=match.pk).sides]


def test_the_lowest_score_becomes_the_winner_after_a_preview(switch, play, discipline, api):
    match = play("Ana", "Ben", scores=[70, 90])
    preview = switch()
    assert "1. Ben 90, 2. Ana 70 becomes 1. Ana 70, 2. Ben 90" in preview.text
    discipline.refresh_from_db()
    assert (places(match), discipline.lowest_wins) == ([2, 1], False)
    preview.confirm()
    assert places(match) == [1, 2]
    board = api()("GET", "/leagues/club/leaderboard").text
    assert board.index("Ana") < board.index("Ben")


@pytest.mark.parametrize(
    ("before", "scores", "details", "after"),
    [
        ([3, 1, 1], [5, 9, 9], {}, [1, 2, 2]),
        ([3, 2, 1], [5, 9, 9], {}, [1, 3, 2]),
        ([2, 1], [3, 3], {}, [2, 1]),
        ([1, 2], [70, 90], {}, [1, 2]),
        ([1, 2], [None, None], {}, [1, 2]),
        ([1, 2], [2, 1], {"games": ((5, 3), (1, 4), (6, 2))}, [2, 1]),
        ([1, 2], [None, None], {"games": ((5, 3),), "outcome": "retired"}, [1, 2]),
    ],
    ids=["tie", "tie-break", "shoot-out", "against the score", "no score", "games", "retired"],
)
def test_only_places_that_came_from_scores_follow(
    switch, play, discipline, before, scores, details, after
):
    play("Dee", "Eve", scores=[1, 2])
    sides = tuple(
        Side.of(n, place=p, score=s) for n, p, s in zip("ABC", before, scores, strict=False)
    )
    match = void_match(record_match(discipline, replace(Result(sides), **details)))
    switch().confirm()
    assert places(restore_match(match)) == after
    discipline.refresh_from_db()
    stored = Match.objects.get(pk=match.pk).as_result()
    assert result_checker(discipline)(stored) == stored


def test_a_discipline_without_scores_changes_at_once(switch, play, discipline):
    play("Ana", "Ben")
    assert "is saved" in switch().text


def test_a_tournaments_table_follows(switch, discipline):
    cup = Cup.planned(discipline, 3, "round_robin").start()
    strokes = {"Ana": 70, "Ben": 80, "Cy": 90}
    for pair in cup.ready:
        cup.enter(*pair, scores=[strokes[name] for name in pair])
    assert cup.table() == ["Cy", "Ben", "Ana"]
    switch().confirm()
    assert cup.table() == ["Ana", "Ben", "Cy"]
    assert cup.loaded.options[0].scoring.lowest_wins
    cup.check()


def test_the_preview_names_the_results_that_a_bracket_would_lose(switch, discipline):
    cup = Cup.planned(discipline, 4).start()
    while cup.ready:
        cup.enter(*cup.ready[0], games=[[9, 7], [9, 7]])
    preview = switch()
    assert "Undone: Cup, Final" in preview.text
    assert cup.places["Ana"] == 1
    preview.confirm()
    assert cup.ready == [("Dee", "Cy")]
    cup.check()


def test_games_won_in_a_series_keep_their_winner(switch, discipline):
    cup = Cup.planned(discipline, 2, best_of=3).start()
    cup.enter("Ana", "Ben", scores=[2, 1])
    switch()
    assert [(side.place, side.score) for side in Match.objects.get().sides] == [
        (1, None),
        (2, None),
    ]
    assert cup.fixture("Ana", "Ben").result_in_words() == "Ana beat Ben 2–1"
