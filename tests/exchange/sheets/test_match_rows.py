"""Sheets with a row for each match."""

import pytest

from tests.exchange.sheets.files import read, results, told

SINGLES, DOUBLES = "1 Ana 3, 2 Ben 1", "1 Ana+Ben 3, 2 Cy+Di 1"


@pytest.mark.parametrize(
    ("header", "row", "expected"),
    [
        ("home_team,away_team,home_score,away_score", "Ana,Ben,3,1", SINGLES),
        ("team1,team2,score1,score2,result1", "Ana,Ben,3,1,1", SINGLES),
        ("Player 1,Score,Player 2,Score", "Ana,3,Ben,1", SINGLES),
        ("Player,Opponent,Points for,Points against", "Ana,Ben,3,1", SINGLES),
        ("Team 1,Player 1,Team 2,Player 2,Score", "Ajax,Ana,Roma,Ben,3:1", SINGLES),
        ("Home,Away,Score,Result", "Ana,Ben,3 – 1,after extra time", SINGLES),
        ("Winner,Loser,Score", "Ana,Ben,3-1", SINGLES),
        ("Loser,Winner,Winner score,Loser score", "Ben,Ana,3,1", SINGLES),
        ("winner,loser", "Ana,Ben", "1 Ana, 2 Ben"),
        ("side_a,side_b,score", "Ana + Ben,Cy+Di,3-1", DOUBLES),
        ("side_a,side_b,score", "C++ + Ben,+Cy,3-1", "1 C+++Ben 3, 2 +Cy 1"),
        ("Player 1,Player 2,Player 3,Player 4,Score", "Ana,Ben,Cy,Di,3-1", DOUBLES),
        ("A1,A2,B1,B2,Score A,Score B", "Ana,Ben,Cy,Di,3,1", DOUBLES),
        ("A1,A2,B1,B2,Score", "Ana,,Ben,,3-1", SINGLES),
        ("Player 1A,Player 1B,Player 2A,Player 2B,Score", "Ana,Ben,Cy,Di,3-1", DOUBLES),
        ("Player 1,Partner 1,Player 2,Partner 2,Score", "Ana,Ben,Cy,Di,3-1", DOUBLES),
        ("Player,Partner,Opponent 1,Opponent 2,Score", "Ana,Ben,Cy,Di,3-1", DOUBLES),
        ("Winner 1,Winner 2,Loser 1,Loser 2,Score", "Ana,Ben,Cy,Di,3-1", DOUBLES),
        (
            "Team 1 Player 1,Team 1 Player 2,Team 2 Player 1,Team 2 Player 2,Score",
            "Ana,Ben,Cy,Di,3-1",
            DOUBLES,
        ),
        ("A1,A2,B1,B2,Winner", "Ana,Ben,Cy,Di,Di + Cy", "2 Ana+Ben, 1 Cy+Di"),
        ("P1,P2,Winner", "Ana,Ben,BEN", "2 Ana, 1 Ben"),
        ("P1,P2,Winner", "Ana,Ben,1", "1 Ana, 2 Ben"),
        ("P1,P2,Winner", "Ana,Ben,2", "2 Ana, 1 Ben"),
        ("P1,P2,Winner", "Ana,Ben,Draw", "1 Ana, 1 Ben"),
        ("P1,P2,Winner", "Ana,Ben,A", "1 Ana, 2 Ben"),
        ("Home,Away,Result", "Ana,Ben,A", "2 Ana, 1 Ben"),
        ("Player,Opponent,Result", "Ana,Ben,L", "2 Ana, 1 Ben"),
        ("White,Black,Result", "Ana,Ben,0.5", "1 Ana, 1 Ben"),
        ("White,Black,Result", "Ana,Ben,0-1", "2 Ana 0, 1 Ben 1"),
        ("White,Black,Result", "Ana,Ben,½-½", "1 Ana 0.5, 1 Ben 0.5"),
        ("White,Black,Result", "Ana,Ben,1/2-1/2", "1 Ana 0.5, 1 Ben 0.5"),
        ("White,Black,Result", 'Ana,Ben,"2½ - 1,5"', "1 Ana 2.5, 2 Ben 1.5"),
        ("P1,P2,Score", "Ana,Ben,6-3 4-6 7-5", "1 Ana 2, 2 Ben 1"),
        ("P1,P2,Score", 'Ana,Ben,"6-7(5), 6-3, [8-10]"', "2 Ana 1, 1 Ben 2"),
        ("P1,P2,Score", 'Ana,Ben,"11-7,11-9"', "1 Ana 2, 2 Ben 0"),
        ("P1,P2,Score", "Ana,Ben,3-1 (0-1)", SINGLES),
        ("P1,P2,Score,Winner", "Ana,Ben,0-0,Ben", "2 Ana 0, 1 Ben 0"),
        ("P1,P2,Score,Winner", "Ana,Ben,6-3 2-1 ret.,Ben", "2 Ana, 1 Ben"),
        ("P1,P2,Score 1,Score 2", 'Ana,Ben,"1,234,500",-2.5', "1 Ana 1.2345e+06, 2 Ben -2.5"),
        ("P1,P2,Score 1,Score 2", 'Ana,Ben,"1,234",2.5', "1 Ana 1234, 2 Ben 2.5"),
        ("P1;P2;Score 1;Score 2", "Ana;Ben;1.234;2,5", "1 Ana 1234, 2 Ben 2.5"),
        ("P1;P2;Score 1;Score 2", "Ana;Ben;1,234;2", "2 Ana 1.234, 1 Ben 2"),
    ],
)
def test_usual_layouts_are_read(header, row, expected):
    [result] = results(f"{header}\n{row}\n")
    assert (told(result), result.rated) == (expected, True)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [("0--1,", "1 Ana, 2 Ben"), ("-/+,", "2 Ana, 1 Ben"), ("w/o,Ben", "2 Ana, 1 Ben")],
)
def test_a_walkover_has_a_winner_and_rates_nobody(cells, expected):
    [result] = results(f"White,Black,Result,Winner\nAna,Ben,{cells}")
    assert (told(result), result.rated) == (expected, False)


@pytest.mark.parametrize(
    ("header", "cell", "at_home"),
    [
        ("Player 1,Player 2,Score,Note", "", False),
        ("Home,Away,Score,Note", "", True),
        ("team1,team2,score,neutral", "0", True),
        ("Home,Away,Score,neutral", "TRUE", False),
    ],
)
def test_side_a_is_at_home_when_the_sheet_says_so(header, cell, at_home):
    assert results(f"{header}\nAna,Ben,3-1,{cell}")[0].first_side_at_home is at_home


def test_the_lowest_score_wins_where_the_discipline_says_so():
    sheet = "discipline,P1,P2,Score\nGolf,Ana,Ben,70-72\nDarts,Ana,Ben,70-72"
    found = results(sheet, lowest_wins=lambda discipline: discipline == "Golf")
    assert [result.sides[0].place for result in found] == [1, 2]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Ana,ana,1,0", "ana is in this match twice"),
        ("Ana+Ben,Ben+Cy,1,0", "Ben is in this match twice"),
        (",Ben,1,0", "A name is missing"),
        ("Ana+,Ben,1,0", "A name is missing"),
        ("#REF!,Ben,1,0", "spreadsheet's error"),
        ("Ana,BYE,1,0", "a bye, not a match"),
        ("Ana,Ben", "no result"),
        ("Ana,Ben,1,", "One side's score is missing"),
        ("Ana,Ben,eleven,0", "“eleven” is not a number"),
        ("Ana,Ben,NaN,0", "not a number"),
        ("Ana,Ben,1e999,0", "too large"),
        ('Ana,Ben,"1,234",0', "could be thousands or decimals"),
        ("Ana,Ben,1,0,,Ben", "winner and the score disagree"),
        ("Ana,Ben,,,,Cy", "“Cy” is neither side"),
        ("Ana,Ben,,,11,", "should look like 11-7"),
        ("Ana,Ben,,,1-1 (4-3),", "should look like 11-7"),
        ("Ana,Ben,,,6-3 ret,", "does not say who won"),
        ("Ana,Ben,1,0,,,maybe", "should be yes or no"),
        ("Ana,Ben,1,0,,,,5", "more cells than the header"),
        *[
            (f"Ana,Ben,,,{score},", "turned it into a date")
            for score in ("07-Nov", "Nov-07", "07. Mai", "11/7/2026", "46333", "11:07:00")
        ],
    ],
)
def test_a_bad_row_is_named_with_its_cause(row, cause):
    found = read(f"side_a,side_b,score_a,score_b,score,winner,neutral\n{row}\nCy,Di,1,0\n")
    [line] = found.bad_rows.lines()
    assert str(line).startswith("Row 2: ")
    assert cause in line
    assert [match.row for match in found.matches] == [3]
