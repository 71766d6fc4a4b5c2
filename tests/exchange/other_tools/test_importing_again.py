"""A file that comes again, or later, or in another form, doubles nothing and undoes no decision."""

from dataclasses import replace

import pytest

from leagues.models import Match
from tests.exchange.other_tools import files
from tests.exchange.other_tools.test_importing import history, imported
from tests.exchange.other_tools.test_pgn import game
from tests.exchange.other_tools.test_trf_notes import FIRST_ROUND, TWO_ROUNDS
from tournaments.formats.scoring import TieBreak
from tournaments.models import Entrant, Stage, Tournament

HEADER = ["012 Open", "042 2024/03/02", "XXR 3"]


def without_id(file):
    file["tournament"]["id"] = None
    return file


def with_accent(players):
    return files.trf(("Åsa", *players[0][1:]), *players[1:], header=HEADER).encode("cp1252")


def choose_tie_break(tie_break):
    stage = Stage.objects.get(number=1)
    scoring = replace(stage.options.scoring, tie_breaks=(tie_break,))
    stage.settings = replace(stage.options, scoring=scoring).as_json()
    stage.save()


@pytest.mark.parametrize(
    ("file", "source"),
    [
        (files.chess_open(), "trf:3925093586cfd835"),
        (files.trf(*FIRST_ROUND, header=["XXR 3"]), "trf:6f4ac4611d74f058"),
        (without_id(files.knockout()), "challonge:09db90ec395deb91"),
    ],
    ids=["TRF", "undated TRF", "Challonge"],
)
def test_a_file_has_the_source_that_release_1_stored(file, source):
    assert files.read(file).source.startswith(source)


def test_a_file_that_was_read_in_another_encoding_is_the_same_tournament(bring):
    bring(with_accent(FIRST_ROUND), "--encoding", "hp-roman8")
    assert bring(with_accent(FIRST_ROUND)).endswith("Nothing was added.")
    assert bring(with_accent(TWO_ROUNDS)).endswith("up to date, and added 2 matches.")
    assert Tournament.objects.count() == 1


def test_a_later_export_without_an_id_adds_only_what_is_new(bring):
    bring(without_id(files.double_elimination(3)))
    assert bring(without_id(files.double_elimination())).endswith("and added 6 matches.")


def test_a_later_file_keeps_the_tie_breaks_and_withdrawals_made_here(bring):
    bring(files.trf(*FIRST_ROUND, ("Eli", 0), header=HEADER))
    choose_tie_break(TieBreak.WINS)
    eli = Entrant.objects.filter(number=5)
    eli.update(status=Entrant.Status.DISQUALIFIED, left_order=1, left_stage=1)

    bring(files.trf(*TWO_ROUNDS, ("Eli", 0), header=HEADER))

    assert len(history()) == 4
    assert Stage.objects.get().options.scoring.tie_breaks == (TieBreak.WINS,)
    assert eli.get().status == Entrant.Status.DISQUALIFIED
    assert "stay as they are" in bring.notes


def test_those_who_went_on_from_a_group_do_so_whatever_its_tie_breaks_here(bring):
    earlier, later = files.groups(final_begun=False), files.groups()
    for file in (earlier, later):
        file["tournament"]["matches"][1]["match"]["scores_csv"] = "9-0"
        file["tournament"]["tie_breaks"] = ["points difference"]
    bring(earlier)
    choose_tie_break(TieBreak.WINS)
    bring(later)
    assert imported().places["Dee"] == 1
    imported().check()


def test_a_later_file_that_only_withdraws_a_player_is_obeyed(bring):
    bring(files.trf(*FIRST_ROUND, header=HEADER))
    bring(files.trf(*FIRST_ROUND, header=[*HEADER, "XXZ 4"]))
    assert Entrant.objects.get(number=4).status == Entrant.Status.WITHDRAWN


def test_games_that_a_sheet_has_brought_count_once(bring, command):
    rows = ["2024-03-02,Cy,Ana,0-1", "2024-03-02,Di,Ben,1-0", "2024-03-03,Ana,Cy,1-0"]
    bring("date,white,black,result\n" + "\n".join(rows), command="import_results")
    bring(files.trf(*FIRST_ROUND, header=HEADER))
    assert "had brought 1 match" in bring.notes
    assert (len(history()), Match.objects.filter(is_void=True).count()) == (4, 1)
    assert "equal" in command("verify", "club")


@pytest.mark.parametrize("step", [1, -1], ids=["TRF first", "PGN first"])
def test_a_trf_and_a_pgn_of_one_tournament_count_each_game_once(bring, step):
    games = game("Ana", "Cy", Round="1.1") + game("Di", "Ben", "0-1", Round="1.2")
    both = [files.trf(*FIRST_ROUND, header=HEADER), games.replace("2026", "2024")]
    for file in both[::step] * 2:
        bring(file)
    assert len(history()) == 2
