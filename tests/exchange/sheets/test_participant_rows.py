"""Sheets with a row for each participant."""

import pytest

from tests.exchange.sheets.files import read, results, told


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("match,player,place|1,Ana,2nd|1,Ben,1.|1,Cy,=2", ["2 Ana, 1 Ben, 2 Cy"]),
        ("Game,Name,Points|1,Ana,7|1,Ben,10", ["2 Ana 7, 1 Ben 10"]),
        ("match,player,place|1,Ana + Ben,1|1,Cy,2", ["1 Ana + Ben, 2 Cy"]),
        ("match,player,place|1,Ana,1|2,Ana,2|1,Ben,2|2,Ben,1", ["1 Ana, 2 Ben", "2 Ana, 1 Ben"]),
        ("match,player,team,score|1,Ana,x,3|1,Cy,y,1|1,Ben,X,", ["1 Ana+Ben 3, 2 Cy 1"]),
        (
            "race,driver,position|1,Ana,DNF|1,Ben,1|1,Cy,dsq|1,Di,NC|1,Ed,EX|1,Flo,2",
            ["3 Ana, 1 Ben, 3 Cy, 3 Di, 3 Ed, 2 Flo"],
        ),
        (
            "race,driver,position|1,Ana,DNS|1,Ben,1|1,Cy,DNQ|1,Di,DNPQ|1,Ed,DNP|1,Flo,2",
            ["1 Ben, 2 Flo"],
        ),
        ("match,player,score|1,Ana,DNF|1,Ben,-4|1,Cy,9", ["3 Ana, 2 Ben -4, 1 Cy 9"]),
        (
            "date,game,player,place|2026-01-05,1,Ana,1|,1,Ben,2|2026-01-12,1,Ben,1|,1,Ana,2",
            ["1 Ana, 2 Ben", "1 Ben, 2 Ana"],
        ),
    ],
)
def test_rows_are_gathered_into_matches(sheet, expected):
    assert [told(result) for result in results(sheet.replace("|", "\n"))] == expected


def test_weights_are_shares_or_percentages():
    sheet = "match;player;side;place;weight\n1;Ana;a;1;0,5\n1;Ben;a;1;25%\n1;Cy;b;2;"
    [result] = results(sheet)
    assert [player.weight for side in result.sides for player in side.players] == [0.5, 0.25, 1]


@pytest.mark.parametrize(
    ("column", "cells", "lowest_wins", "expected", "bad_row"),
    [
        ("place", ("DNF", 2, 1), False, "2 Ben, 1 Ana", 2),
        ("place", (1, 2, "DNS"), False, "1 Ana, 2 Ben", 4),
        ("score", (5, 7, 9), False, "2 Ben 7, 1 Ana 9", 2),
        ("score", (5, 7, 9), True, "1 Ana 5, 2 Ben 7", 4),
    ],
)
def test_a_player_listed_twice_keeps_the_better_row(column, cells, lowest_wins, expected, bad_row):
    sheet = "match,player,{}\n1,Ana,{}\n1,Ben,{}\n1,Ana,{}".format(column, *cells)
    found = read(sheet, lowest_wins=lambda discipline: lowest_wins)
    assert [told(match.result) for match in found.matches] == [expected]
    assert [row.number for row in found.bad_rows.listed] == [bad_row]


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        ("1,Ana,1", "Row 2: The match that starts here is left out. A match needs at least two"),
        ("1,Ana,1|1,Ben,", "Ben, in row 3, has no place and no score"),
        ("1,Ana,1,x|1,Ben,2,x|1,Cy,3,y", "Rows 2, 3 are one side"),
        ("1,Ana,1,,0|1,Ben,2", "weight is above 0"),
        ("1,Ana,1|1,Ben,2|1,Cy,last", "Row 4: The place “last”"),
        ("1,Ana,1|1,Ben,2|1,Cy,0", "Row 4: The place “0”"),
        ("1,Ana,1|1,Ben,2|1,Cy,3,,80", "Row 4: The weight “80”"),
        ("1,Ana,1|1,Ben,2|,Cy,3", "Row 4: It does not say which match"),
    ],
)
def test_a_bad_row_is_named_with_its_cause(rows, line):
    [found] = read("match,player,place,side,weight\n" + rows.replace("|", "\n")).bad_rows.lines()
    assert line in found
