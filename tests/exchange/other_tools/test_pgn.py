"""A PGN's games are results, each of which is imported or named as a bad row."""

import random
from datetime import UTC, datetime

import pytest
from django.core.management import call_command

from core.errors import Refusal
from leagues.models import League, Match
from leagues.rules.results import Outcome
from tests.exchange.other_tools import files
from tests.exchange.sheets.files import read, results, told


def game(white="Ana", black="Ben", result="1-0", moves=None, **tags):
    tags = {"Event": "Club", "Date": "2026.03.02", "White": white, "Black": black} | tags
    pairs = "".join(f'[{n} "{v}"]\n' for n, v in (tags | {"Result": result}).items() if v)
    return f"{pairs}\n{f'1. e4 e5 {result}' if moves is None else moves}\n\n"


THREE = game() + game("Müller, Zoé", "Ana", "1/2-1/2") + game("Ben", "Cy", "0-1")
TOLD = ["1 Ana, 2 Ben", "1 Müller, Zoé, 1 Ana", "2 Ben, 1 Cy"]

SAME = {
    "as exported": THREE,
    "Windows": THREE.replace("\n", "\r\n").encode("cp1252"),
    "UTF-16": THREE.encode("utf-16"),
    "no blank lines": THREE.replace("\n\n", "\n"),
    "one line": THREE.replace("\n", " "),
    "joined files": THREE.replace("\n\n[Event", "\ufeff[Event"),
    "no moves": "".join(line for line in THREE.splitlines(True) if not line.startswith("1.")),
    "a title": "Round 1. Winter 2026\n% saved today\n\n" + THREE,
    "indented": THREE.replace("\n[", "\n  ["),
    "comments": THREE.replace("e4", 'e4 {[%clk 0:03:00]\n[White "Tal"] 0-1} (1. d4) ; 0-1 {\n'),
    "a comment left open": THREE.replace("e5", "{good"),
}


@pytest.mark.parametrize("change", SAME)
def test_the_games_of_a_pgn_are_results(change):
    assert [told(result) for result in results(SAME[change])] == TOLD


def test_a_game_keeps_its_event_round_and_time():
    [result] = results(game(Round="3.1", UTCDate="2026.03.02", UTCTime="19:30:05"))
    assert (result.event, result.round) == ("Club", "3.1")
    assert result.played_at == datetime(2026, 3, 2, 19, 30, 5, tzinfo=UTC)


def test_the_games_of_a_day_are_rated_by_their_rounds():
    found = results(game(Round="10") + game("Cy", "Di", Round="9"))
    assert [result.round for result in found] == ["9", "10"]


def test_games_without_any_date_are_undated():
    [result] = results(game(Date="????.??.??", Event="?", Round="-"))
    assert (result.played_at, result.event, result.round) == (None, "", "")


def test_names_are_read_as_written():
    [result] = results(game('Jo \\"Tal\\" Li', "White", "1-0"))
    assert told(result) == '1 Jo "Tal" Li, 2 White'


def test_a_name_with_a_plus_sign_is_one_player():
    [result] = results(game("Engine+Book"))
    assert [player.name for player in result.sides[0].players] == ["Engine+Book"]


@pytest.mark.parametrize(
    ("text", "outcome", "sides"),
    [
        (game(result="-/+", moves="*"), Outcome.WALKOVER, "2 Ana, 1 Ben"),
        (game(moves="1-0", Termination="unplayed"), Outcome.WALKOVER, "1 Ana, 2 Ben"),
        (game(moves="1-0", Termination="Abandoned"), Outcome.WALKOVER, "1 Ana, 2 Ben"),
        (game(result="0-0", moves=""), Outcome.DOUBLE_FORFEIT, "1 Ana, 1 Ben"),
        (game(Termination="Time forfeit"), Outcome.PLAYED, "1 Ana, 2 Ben"),
        (game(result="", moves="1. e4 0-1"), Outcome.PLAYED, "2 Ana, 1 Ben"),
    ],
)
def test_how_a_game_ended_is_kept(text, outcome, sides):
    [result] = results(text)
    assert (result.outcome, result.rated, told(result)) == (outcome, outcome.was_played, sides)


BAD = {
    "no result": game(result="*"),
    "A name is missing": game(white="?"),
    "not a date": game(Date="????.03.02"),
    "1-0 or 0-1": game(moves="1. e4 0-1"),
    "“2-0”": game(result="2-0", moves=""),
    "date is missing": "1. d4 d5 0-1\n\n",
}


@pytest.mark.parametrize("cause", BAD)
def test_a_game_that_is_no_result_is_named_by_its_number(cause):
    [line] = read(game() + BAD[cause] + game()).bad_rows.lines()
    assert str(line).startswith("Row 2: ")
    assert cause in line


def test_a_damaged_tag_is_refused_with_its_line():
    with pytest.raises(Refusal, match="Line 3 of this PGN"):
        read(game().replace('"Ana"]', '"An'))


def test_a_csv_with_a_column_of_pgns_is_a_csv():
    quoted = game("Cy", "Di").replace('"', '""')
    [result] = results(f'winner,loser,pgn\nAna,Ben,"{quoted}"\n')
    assert told(result) == "1 Ana, 2 Ben"


@pytest.mark.parametrize("seed", range(20))
def test_every_game_is_imported_or_named(seed):
    rng = random.Random(seed)
    texts, good = [game()], {1}
    for number in range(2, rng.randint(3, 40)):
        if rng.random() < 0.3:
            texts.append(rng.choice(list(BAD.values())[:-1]))
        else:
            result = rng.choice(["1-0", "0-1", "1/2-1/2"])
            moves = rng.choice([None, "", result, "1. e4 {open", f"1. e4 {{a\nb}} {result}"])
            texts.append(game(*rng.sample(files.NAMES, 2), result, moves))
            good.add(number)
    found = read("".join(texts).replace("\n\n", rng.choice(["\n", "\n\n", "\r\n\r\n"])))
    assert {match.row for match in found.matches} == good
    assert {row.number for row in found.bad_rows.listed} == set(range(1, len(texts) + 1)) - good


@pytest.mark.parametrize("command", ["import_results", "import_tournament"])
def test_either_command_imports_a_pgn_once(bring, command):
    assert bring(THREE, "--discipline", "chess", command=command).startswith("Imported 3 matches")
    bring(THREE, command=command)
    assert Match.objects.filter(discipline__slug="chess").count() == Match.objects.count() == 3
    assert not League.objects.get().is_public


def test_a_pgn_given_as_a_tournament_is_previewed_as_results(upload, run_jobs):
    page = upload(THREE, follow=True)
    assert "3 matches" in page.text
    assert not Match.objects.exists()


@pytest.mark.parametrize(
    ("written", "month"),
    [("2024.??.??", 1), ("2024.03.??", 3), ("2024.??.15", 1), ("2024.00.00", 1), ("2024", 1)],
)
def test_a_date_without_its_day_is_the_start_of_its_month_or_year(
    db, tmp_path, capsys, written, month
):
    path = tmp_path / "games.pgn"
    path.write_text(game() + game(Date=written))
    call_command("import_results", "club", str(path))
    assert Match.objects.earliest("played_at").played_at == datetime(2024, month, 1, tzinfo=UTC)
    assert "Row 2: The date has no day" in capsys.readouterr().err
