"""Each game's score and how a match ended are kept, and no part of a score is dropped unread."""

import pytest
from django.core.management import CommandError

from leagues.models import Discipline
from tests.exchange.sheets.stored import history, results_of


def one(import_file, header, cells):
    import_file(f"{header}\nAna,Ben,{cells}\n")
    [result] = results_of()
    return result


def games_of(result):
    return " ".join(f"{a:g}-{b:g}" for a, b in result.games)


@pytest.mark.parametrize(
    ("cell", "games", "note"),
    [
        ("6-3 4-6 (10-7)", "6-3 4-6 10-7", ""),
        ("6-3 4-6 [10-7]", "6-3 4-6 10-7", ""),
        ("6-3 6-7 (10-7)", "6-3 6-7 10-7", ""),
        ("6-3 6-7(5) (10-7)", "6-3 6-7 10-7", "a set's tie-break"),
        ("6-3 6-7 (5-7) (10-7)", "6-3 6-7 10-7", "a set's tie-break"),
        ("6-3 4-6 1-0(7)", "6-3 4-6 1-0", "a set's tie-break"),
        ("4-6 7-6 (10-8)", "4-6 7-6 10-8", "read as a match tie-break"),
        ("2-1 (11-7 9-11 11-5)", "11-7 9-11 11-5", ""),
    ],
)
def test_a_deciding_tie_break_is_a_game(import_file, cell, games, note):
    result = one(import_file, "side_a,side_b,score", cell)
    assert history() == ["1 Ana 2, 2 Ben 1"]
    assert games_of(result) == games
    assert note in import_file.notes
    assert ("Row 2" in import_file.notes) is bool(note)


@pytest.mark.parametrize(
    ("cell", "told", "note"),
    [
        ("3-1 (0-1)", "1 Ana 3, 2 Ben 1", "half-time"),
        ("7-6 (7-5)", "1 Ana 7, 2 Ben 6", "tie-break"),
        ("2-1 aet", "1 Ana 2, 2 Ben 1", "extra time"),
        ("1-1 (3-4 pens)", "2 Ana 1, 1 Ben 1", "shoot-out"),
        ("3-2 (1-0 0-2 2-0)", "1 Ana 3, 2 Ben 2", "each period"),
    ],
)
def test_what_a_match_has_no_place_for_is_named(import_file, cell, told, note):
    one(import_file, "side_a,side_b,score", cell)
    assert history() == [told]
    assert f"Row 2, as in “{cell}”" in import_file.notes
    assert note in import_file.notes


@pytest.mark.parametrize("cell", ["6-3 4-6 (7)", "6-3 6-4 (10-7)", "6-4 (10-7)", "6-3 (4-6"])
def test_brackets_that_fit_nothing_are_a_bad_row(import_file, cell):
    with pytest.raises(CommandError, match="Row 2: The score"):
        one(import_file, "side_a,side_b,score", cell)


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("winner,loser,Sets,Score", "2-1,6-3 4-6 7-5"),
        ("winner,loser,Wsets,Lsets,Score", "2,1,6-3 4-6 7-5"),
        ("winner,loser,W1,L1,W2,L2,W3,L3,W4,L4,Wsets,Lsets", "6,3,4,6,7,5,,,2,1"),
        ("winner,loser,WPts,LPts,W1,L1,W2,L2,W3,L3,Wsets,Lsets", "90,700,6,3,4,6,7,5,2,1"),
        ("P1,P2,Set 1,Set 2,Set 3", "6-3,4-6,7-5"),
    ],
)
def test_games_may_have_columns_of_their_own(import_file, header, cells):
    assert games_of(one(import_file, header, cells)) == "6-3 4-6 7-5"
    assert history() == ["1 Ana 2, 2 Ben 1"]


@pytest.mark.parametrize(
    ("header", "cells", "outcome", "games"),
    [
        ("score", "6-4 1-0 ret.", "retired", "6-4 1-0"),
        ("score", "2-5 RET", "retired", "2-5"),
        ("score", "6-6(3) ret.", "retired", "6-6"),
        ("score", "ret.", "retired", ""),
        ("score", "6-2 1-3 default", "retired", "6-2 1-3"),
        ("score", "3-3 abd", "retired", "3-3"),
        ("score", "6-1 2-0 (retired)", "retired", "6-1 2-0"),
        ("score,Status", "6-1 0-2,Retired", "retired", "6-1 0-2"),
        ("score,Notes", "6-1 0-2,Ben retired", "retired", "6-1 0-2"),
        ("score", "W/O", "walkover", ""),
        ("score", "DEF", "walkover", ""),
        ("score", "6-0 6-0 w.o.", "walkover", ""),
        ("Wsets,Lsets,Comment", ",,Walkover", "walkover", ""),
        ("Wsets,Lsets", "w/o,", "walkover", ""),
    ],
)
def test_a_match_that_was_cut_short_has_a_winner_and_no_score(
    import_file, header, cells, outcome, games
):
    result = one(import_file, f"winner,loser,{header}", cells)
    assert (history(), result.rated) == (["1 Ana, 2 Ben"], outcome == "retired")
    assert (result.outcome, games_of(result)) == (outcome, games)


def test_a_match_that_was_called_off_is_no_result(import_file):
    with pytest.raises(CommandError, match="Row 2: It is marked “Postponed”"):
        one(import_file, "home,away,score,status", "0-0,Postponed")


def test_a_comment_that_is_not_understood_is_named_and_changes_nothing(import_file):
    import_file("winner,loser,Notes\nAna,Ben,Walkover\nCy,Di,nearly retired\n")
    assert [result.outcome for result in results_of()] == ["walkover", "played"]
    assert "Row 3, as in “nearly retired”" in import_file.notes


def test_one_driver_who_retires_does_not_end_the_race(import_file):
    import_file("race,driver,position,status\n1,Ana,1,\n1,Ben,2,\n1,Cy,DNF,Retired\n")
    assert results_of()[0].outcome == "played"


def test_a_retirement_never_turns_what_scores_mean(import_file):
    import_file("date,winner,loser,score\n2026-03-02,Ana,Ben,2-5 ret.\n")
    import_file("date,side_a,side_b,score\n2026-03-09,Cy,Di,6-1 6-2\n2026-03-09,Eli,Fay,11-7\n")
    assert history() == ["1 Ana, 2 Ben", "1 Cy 2, 2 Di 0", "1 Eli 11, 2 Fay 7"]


GOLF = "match,player,place,score\n1,Ana,1,70\n1,Ben,2,72\n"


def test_places_that_run_against_the_scores_change_no_setting(import_file):
    import_file(GOLF)
    assert not Discipline.objects.get().lowest_wins
    assert "places mostly go to the lower score" in import_file.notes


def test_the_lowest_score_wins_in_a_new_discipline_when_asked(import_file):
    sheet = "discipline,P1,P2,Score\n,Ana,Ben,70-72\nMinigolf,Ana,Ben,40-42\n"
    import_file(sheet, "--lowest-wins")
    assert history() == ["1 Ana 70, 2 Ben 72", "1 Ana 40, 2 Ben 42"]
    assert [each.lowest_wins for each in Discipline.objects.all()] == [True, True]


def test_asking_changes_no_discipline_that_exists(import_file, league):
    import_file(GOLF, "--lowest-wins")
    assert not Discipline.objects.get().lowest_wins
    assert "the highest score still wins" in import_file.notes


def test_the_total_may_follow_the_games_in_brackets(import_file):
    import_file("side_a,side_b,score\nAna,Ben,11-7 9-11 11-9 (2-1)\n")
    assert history() == ["1 Ana 2, 2 Ben 1"]
