"""Which row is the header, what each column is taken for, and the order of one day's matches."""

import random

import pytest
from django.core.management import CommandError

from tests.exchange.sheets.stored import history, names, results_of

BY_NUMBER = [f"--map={f}={n}" for n, f in enumerate(["date", "side_a", "side_b", "score"], 1)]


@pytest.mark.parametrize("top", ["", "Spring ladder\n", "Ladder,2026\n\n"])
@pytest.mark.parametrize("header", ["Day,Challenger,Defender,Pts.,Remark\n", ""])
def test_a_row_of_dates_and_numbers_is_no_header(import_file, top, header):
    rows = [f"2026-03-0{n},Ana,Ben,11-{n},{'Tournament' * (n == 4)}\n" for n in range(1, 7)]
    import_file(top + header + "".join(rows), *BY_NUMBER, "--skip-bad")
    assert len(history()) == 6
    assert (
        "above the header: 1 row" in import_file.notes or "Row 1:" in import_file.notes
    ) is bool(top)


@pytest.mark.parametrize("header", ["Victor,Beaten,Where\n", ""])
def test_a_row_of_names_is_no_header(import_file, header):
    sheet = header + "Ana,Ben,\nCy,Di,Tournament\nBen,Cy,Home\n"
    import_file(sheet, "--map=winner=1", "--map=loser=2")
    assert len(history()) == 3


def test_rows_above_the_header_are_counted(import_file):
    import_file("Our club\nSpring\nwinner,loser\nAna,Ben\n")
    assert "Left out above the header: 2 rows." in import_file.notes


def test_the_row_of_the_header_can_be_chosen(import_file):
    sheet, mapped = "Ana,Ben\nCy,Di\n", ["--map=winner=1", "--map=loser=2"]
    assert import_file(sheet, *mapped, "--dry-run").startswith("Would import 1 match")
    assert "Row 1 is taken for the header: “Ana, Ben”" in import_file.notes
    assert import_file(sheet, *mapped, "--header-row", "0").startswith("Imported 2 matches")
    import_file("Name\nEli\nPlayer\nFay\n", "--header-row", "3", kind="players")
    assert names() == ["Ana", "Ben", "Cy", "Di", "Fay"]


@pytest.mark.parametrize(("number", "cause"), [("9", "Row 9 is empty"), ("-1", "from 1 to 50")])
def test_a_row_that_cannot_be_the_header_is_refused(import_file, number, cause):
    with pytest.raises(CommandError, match=cause):
        import_file("winner,loser\nAna,Ben\n", f"--header-row={number}")


@pytest.mark.parametrize(
    "sheet",
    [
        "Player 1 ; Player 2 ; Score\n---------;----------;------\nAna      ; Ben      ; 10-6\n",
        "| Player 1 | Player 2 | Score |\n|:---|:---:|---:|\n| Ana | Ben | 10-6 |\n",
        "Player 1,Player 2,Score\n==========\nAna,Ben,10-6\n",
    ],
)
def test_a_ruled_line_is_skipped_and_named(import_file, sheet):
    import_file(sheet)
    assert history() == ["1 Ana 10, 2 Ben 6"]
    assert "Row 2: Left out, because it is a ruled line." in import_file.notes


@pytest.mark.parametrize(
    ("sheet", "expected", "column"),
    [
        ("P1,P2,Winner,Outcome|Ana,Ben,1,Checkmate", ["1 Ana, 2 Ben"], "Outcome"),
        ("P1,P2,Score,Winner|Ana,Ben,3-1,Rovers", ["1 Ana 3, 2 Ben 1"], "Winner"),
        ("Winner,Loser,Score|Ana,Ben,easy", ["1 Ana, 2 Ben"], "Score"),
        ("Winner,Loser,Rated|Ana,Ben,1500", ["1 Ana, 2 Ben"], "Rated"),
        ("Winner,Loser,Winner points|Ana,Ben,3", ["1 Ana, 2 Ben"], "Winner points"),
        ("Winner,Loser,Start time|Ana,Ben,19:30", ["1 Ana, 2 Ben"], "Start time"),
        ("Winner,Loser,When|Ana,Ben,lunch", ["1 Ana, 2 Ben"], "When"),
        ("Race,Pos,Rider,Weight|1,1,Ana,57|1,2,Ben,61", ["1 Ana, 2 Ben"], "Weight"),
        ("Race,Pos,Rider,Total|1,1,Ana,1:02.5|1,2,Ben,1:03.1", ["1 Ana, 2 Ben"], "Total"),
        ("Race,Pos,Rider,Round|1,1,Ana,9|1,2,Ben,7", ["1 Ana, 2 Ben"], "Round"),
        (
            "Race,Position,Driver,Team|Hill,1,Ana,Comet|Hill,2,Ben,Arrow|Hill,3,Cy,Comet",
            ["1 Ana, 2 Ben, 3 Cy"],
            "Team",
        ),
    ],
)
def test_a_guess_that_fits_no_row_is_dropped_with_a_note(import_file, sheet, expected, column):
    import_file(sheet.replace("|", "\n"))
    assert history() == expected
    assert f"“{column}” is not read" in import_file.notes


def test_a_guess_is_dropped_from_a_list_of_players_too(import_file):
    import_file("Name,Rating\nAna,A\nBen,B\n", kind="players")
    assert names() == ["Ana", "Ben"]
    assert "“Rating” is not read" in import_file.notes


def test_a_column_that_was_chosen_is_never_dropped(import_file):
    with pytest.raises(CommandError, match="should be yes or no"):
        import_file("Winner,Loser,Rated\nAna,Ben,1500\n", "--map=rated=Rated")


def test_words_for_how_a_game_was_won_may_stand_among_results(import_file):
    import_file("P1,P2,Winner,Outcome\nAna,Ben,1,Checkmate\nAna,Ben,,Draw\n")
    assert history() == ["1 Ana, 2 Ben", "1 Ana, 1 Ben"]
    assert "Row 2, as in “Checkmate”" in import_file.notes


def test_columns_that_are_not_read_are_named(import_file):
    import_file("winner,loser,Umpire,\nAna,Ben,Cy,rain\n")
    assert "Columns that are not read: “Umpire”, “Column 4”." in import_file.notes


@pytest.mark.parametrize(
    ("header", "row", "at_home"),
    [
        ("Div,HomeTeam,AwayTeam,FTHG,FTAG,FTR", "X1,Southam,Northby,91,88,H", True),
        ("Home,Away,HG,AG", "Southam,Northby,91,88", True),
        ("Visitor/Neutral,PTS,Home/Neutral,PTS", "Northby,88,Southam,91", True),
        ("Visitor/Neutral,PTS,Home/Neutral,PTS.1", "Northby,88,Southam,91", True),
        ("Away,Home,Score,Score", "Northby,Southam,88,91", True),
        ("Host,Guest,Score", "Southam,Northby,91-88", True),
        ("Team 1,FT,HT,Team 2", "Southam,91-88,40-45,Northby", False),
        ("Yellow,Green,Yellow score,Green score,Winner", "Southam,Northby,91,88,yellow", False),
    ],
)
def test_usual_headers_need_no_options(import_file, header, row, at_home):
    import_file(f"{header}\n{row}\n")
    assert history() == ["1 Southam 91, 2 Northby 88"]
    assert results_of()[0].first_side_at_home is at_home


@pytest.mark.parametrize(
    "players", ["red_1,red_2,blue_1,blue_2", "Red defence,Red attack,Blue defence,Blue attack"]
)
def test_sides_may_go_by_colours(import_file, players):
    import_file(f"{players},red_score,blue_score,game.id\nAna,Ben,Cy,Di,10,6,1\n")
    assert history() == ["1 Ana+Ben 10, 2 Cy+Di 6"]


def winners():
    return [result.sides[0].players[0].name for result in results_of()]


@pytest.mark.parametrize(
    "rounds",
    [
        "Q1|Q2|R128|R64|R32|R16|QF|SF|BR|F",
        "Group A|Round of 16|Quarter-finals|Semi-finals|Third place|Final",
        "1st Round|Second round|Quarterfinals|The Final",
        "R1|R2|R3|R4|R8|SF",
        "1|2|3.1|3.2|10",
    ],
)
def test_rounds_order_the_matches_of_one_day(import_file, rounds):
    labels = rounds.split("|")
    rows = [f"2026-03-02,{label},P{at},Ben\n" for at, label in enumerate(labels)]
    random.Random(1).shuffle(rows)
    import_file("date,round,winner,loser\n" + "".join(rows))
    assert winners() == [f"P{at}" for at in range(len(labels))]
    assert [result.round for result in results_of()] == labels


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("date,round,match_num|D,F,3|D,SF,2|D,SF,1", "210"),
        ("date,round,match_num|D,F,1|D,SF,2|D,SF,1", "210"),
        ("date,round,match_num|D,Plate,3|D,WB 2,2|D,WB 1,1", "210"),
        ("date,Game|D,1|D,2|D,1|D,2", "0123"),
        ("date,event,round|D,Cup,F|D,Plate,1|D,Cup,SF", "210"),
        ("round|F|SF|SF", "120"),
        ("round|1|2|1|2", "0123"),
    ],
)
def test_match_numbers_order_what_rounds_leave_open(import_file, sheet, expected):
    header, *rows = sheet.replace("D,", "2026-03-02,").split("|")
    lines = [f"{header},winner,loser", *(f"{row},P{at},Ben" for at, row in enumerate(rows))]
    import_file("\n".join(lines))
    assert winners() == [f"P{at}" for at in expected]


def test_matches_may_be_numbered_afresh_in_each_round(import_file):
    import_file("round,match,player,place\nF,1,Ana,1\nF,1,Ben,2\nSF,1,Ben,1\nSF,1,Cy,2\n")
    assert history() == ["1 Ben, 2 Cy", "1 Ana, 2 Ben"]


@pytest.mark.parametrize("kind", ["results", "players"])
def test_the_command_names_the_encoding_and_takes_another(import_file, kind):
    text = "winner,loser\nHélène,Ben\n" if kind == "results" else "name\nHélène\nBen\n"
    import_file(text.encode("cp1252"), "--encoding", "cp1250", "--dry-run", kind=kind)
    assert "(Windows-1250). These names depend on that: “Hélčne”." in import_file.notes
    import_file(text.encode("cp1252"), "--dry-run", kind=kind)
    assert "--encoding" in import_file.notes
    import_file(text.encode("cp1252"), "--encoding", "cp1252", kind=kind)
    assert names() == ["Ben", "Hélène"]
    import_file(text, kind=kind)
    assert "Unicode" not in import_file.notes


@pytest.mark.parametrize("header", ["Round", "Stage"])
def test_an_unknown_round_leaves_the_others_in_order(import_file, header):
    rows = "".join(f"2026-03-02,{label},Ana,Ben\n" for label in ["Final", "Plate", "SF", "QF"])
    import_file(f"Date,{header},Winner,Loser\n{rows}")
    assert [result.round for result in results_of()] == ["QF", "Plate", "SF", "Final"]


def test_a_stage_that_is_an_arena_is_no_round(import_file):
    import_file("Date,Stage,Winner,Loser\n2026-03-02,Battlefield,Ana,Ben\n")
    assert [result.round for result in results_of()] == [""]
    assert "“Stage” is not read" in import_file.notes
