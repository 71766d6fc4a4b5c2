"""Other tools' tournaments on their way into a league, and out again as TRF."""

import json
import re

import pytest
from django.core.management import CommandError
from django.urls import reverse

from core.errors import Refusal
from exchange.other_tools.services import importing
from leagues.models import Discipline, Import, League, Match, Player
from leagues.services.leagues import add_discipline, update_league
from tests.exchange.other_tools import files
from tests.exchange.other_tools.test_trf import as_gacrux_reads
from tests.support.cup import Cup
from tests.support.outside import outside_file
from tournaments.models import Tournament
from tournaments.services.rounds import pair_next_round

SAMPLES = {
    "knockout": files.knockout(),
    "double elimination": files.double_elimination(),
    "double elimination under way": files.double_elimination(3),
    "groups": files.groups(),
    "groups under way": files.groups(final_begun=False),
    "swiss": files.swiss(),
    "chess": files.chess_open(),
}


def imported():
    return Cup(Tournament.objects.get())


def history():
    return [str(match) for match in Match.objects.standing().oldest_first()]


def elo(command):
    rows = json.loads(command("leaderboard", "club", "--system", "elo", "--all", "--json"))
    return {row["name"]: row["rating"] for row in rows}


def test_a_final_that_is_listed_first_is_rated_last(bring, command):
    assert bring(files.knockout()) == "Imported Summer Cup, with 4 entrants and 3 matches."
    assert elo(command) == {"Cy": 1532, "Ana": 1500, "Ben": 1484, "Dee": 1484}
    assert imported().places == {"Cy": 1, "Ana": 2, "Ben": 3, "Dee": 3}


def test_a_score_of_nil_to_minus_one_advances_the_winner_and_rates_nobody(bring, command):
    bring(files.knockout("0--1", "Ana"))
    assert imported().places["Ana"] == 2
    assert len(history()) == 2
    assert elo(command).get("Dee", 1500) == 1500


def test_nil_nil_counts_for_the_winner_that_it_names(bring, command):
    bring(files.knockout("0-0", "Ana"))
    assert elo(command)["Dee"] == 1484


@pytest.mark.parametrize("name", SAMPLES)
def test_it_comes_once_and_can_be_played_to_its_end(bring, command, run_jobs, name):
    bring(SAMPLES[name])
    before = history()
    assert bring(SAMPLES[name]).endswith("Nothing was added.")
    assert history() == before

    event = imported()
    event.check()
    while not event.finish().loaded.tournament.is_finished:
        pair_next_round(event.tournament, publish=True)
        run_jobs()
    event.check()
    assert all(event.places.values())
    assert "equal" in command("verify", "club")


def test_a_later_file_adds_only_what_has_happened_since(bring):
    bring(files.double_elimination(3))
    kept = set(Match.objects.all())
    assert bring(files.double_elimination()).endswith("up to date, and added 6 matches.")
    assert kept < set(Match.objects.standing())
    assert imported().places["Ben"] == 1
    imported().check()


def undated_night(*results):
    """Ana plays Ben in each round, and `results` are hers."""
    other = {"1": "0", "0": "1"}
    wins = results.count("1")
    return files.trf(
        ("Ana", wins, *(f"2 w {result}" for result in results)),
        ("Ben", len(results) - wins, *(f"1 b {other[result]}" for result in results)),
        header=("012 Blitz", "092 Swiss", "XXR 3"),
    )


def test_an_undated_trf_is_known_by_its_games(bring):
    bring(undated_night("1"))
    assert bring(undated_night("1", "0")).endswith("up to date, and added 1 match.")
    assert bring(undated_night("1")).endswith("Nothing was added.")
    assert bring(undated_night("0", "0")).startswith("Imported Blitz")


def test_a_download_that_is_imported_again_doubles_nothing(bring, discipline, client):
    event = Cup.planned(discipline, 4, "round_robin").start()
    event.beat(*event.ready[0])
    download = client.get(reverse("tournament_trf", args=[event.tournament.pk])).text
    assert bring(download).endswith("Nothing was added.")

    winner, loser = (side.players[0].name for side in Match.objects.get().sides)
    event.beat(loser, winner)
    with pytest.raises(CommandError, match="delete it first"):
        bring(download)


def test_a_file_never_overwrites_a_correction_that_was_made_here(bring):
    bring(files.knockout())
    imported().beat("Ana", "Cy")
    with pytest.raises(CommandError, match="delete it first"):
        bring(files.knockout())
    assert imported().places["Ana"] == 1


def test_an_imported_result_is_corrected_like_any_other(bring):
    bring(files.groups())
    event = imported()
    event.beat("Eli", "Ben", confirmed=True)
    assert event.ready == [("Eli", "Dee")]
    event.check()


def test_a_refused_file_leaves_no_league_behind(bring):
    with pytest.raises(CommandError, match="damaged or cut short"):
        bring(json.dumps(files.knockout())[:-9])
    assert not League.objects.exists()


def test_matches_stay_hidden_until_the_draw_is_saved_and_go_if_it_is_not(bring, monkeypatch):
    def fail(*arguments):
        assert Match.with_unpublished.exists()
        assert not Match.objects.exists()
        raise Refusal("Stopped.")

    monkeypatch.setattr(importing, "store_state", fail)
    with pytest.raises(CommandError, match="Stopped"):
        bring(files.knockout())
    left = [Match.with_unpublished, Player.with_unpublished, Tournament.objects, Import.objects]
    assert [rows.count() for rows in left] == [0, 0, 0, 0]


def test_a_result_that_the_league_rules_out_leaves_nothing(bring, league, command):
    command("configure", "club", "trueskill.draw_probability=0")
    with pytest.raises(CommandError, match="draw"):
        bring(files.swiss())
    assert (league.tournaments.count(), league.players.count()) == (0, 0)


@pytest.mark.parametrize("name", ["dutch-23-forfeits", "tiebreaks"])
def test_gacrux_reads_a_download_as_it_reads_the_file_that_was_imported(bring, client, name):
    original = outside_file(f"cases/chess/{name}.trf").read_text("latin-1")
    bring(original, "--public")
    download = client.get(reverse("tournament_trf", args=[imported().tournament.pk]))
    assert as_gacrux_reads(download.text) == as_gacrux_reads(original)


def test_gacrux_reads_the_points_of_a_tournament_that_was_played_here(discipline, client):
    event = Cup.planned(discipline, 5, "dutch", rounds=1).start()
    event.enter("Ana", "Cy", scores=[0.5, 0.5])
    event.enter("Dee", "Ben", winner=0, outcome="walkover")
    download = client.get(reverse("tournament_trf", args=[event.tournament.pk]))
    assert download["Content-Disposition"] == 'attachment; filename="cup.trf"'
    assert as_gacrux_reads(download.text)[0] == [0.5, 0, 0.5, 1, 1]


def test_a_bracket_has_no_trf_and_a_private_league_shows_none(discipline, league, client):
    address = reverse("tournament_trf", args=[Cup.planned(discipline, 4).start().tournament.pk])
    assert "A TRF holds a Swiss" in client.get(address).text
    update_league(league, None, is_public=False)
    assert client.get(address).status_code == 404


def test_an_upload_goes_to_the_chosen_discipline_and_leads_to_its_tournament(upload, league):
    chess = add_discipline(league, "Chess")
    answer = upload(files.chess_open(), discipline=chess.pk)
    assert answer.url == chess.tournaments.get().get_absolute_url()


def test_a_bad_upload_is_explained_beside_the_field(upload):
    [error] = upload("date,side_a,side_b\n").context["form"].errors["file"]
    assert "neither Challonge’s JSON nor a TRF" in error


def test_only_an_organiser_uploads(league, scorer, signed_in):
    assert signed_in(scorer).post(reverse("import_tournament", args=["club"])).status_code == 403


def test_a_match_keeps_its_games_and_its_round(bring):
    bring(files.knockout("6-3,4-6,7-5"))
    bring(files.chess_open())
    kept = [(m.round, m.games) for m in Match.objects.oldest_first()]
    assert kept[0] == ("Round 1", [])
    assert kept[-3:] == [
        ("Semi-finals", [[6, 3], [4, 6], [7, 5]]),
        ("Semi-finals", []),
        ("Final", []),
    ]


@pytest.mark.parametrize(("options", "status"), [((), 404), (("--public",), 200)])
def test_a_new_league_is_private_unless_asked_and_is_announced(bring, client, options, status):
    bring(files.knockout(), *options)
    assert client.get("/l/club/").status_code == status
    assert f"Created the {'public' if options else 'private'} league" in bring.notes


@pytest.mark.parametrize("league_exists", [False, True])
def test_a_failed_import_leaves_no_league_or_discipline(bring, monkeypatch, request, league_exists):
    def fail(*arguments):
        raise Refusal("Stopped.")

    if league_exists:
        request.getfixturevalue("league")
    monkeypatch.setattr(importing, "store_state", fail)
    with pytest.raises(CommandError, match="Stopped"):
        bring(files.knockout(), "--discipline", "darts")
    assert League.objects.count() == Discipline.objects.count() == league_exists


def test_a_guessed_encoding_is_named_and_another_can_be_chosen(upload):
    file = files.chess_open().encode("cp1252")
    page = upload(file, follow=True).text
    assert re.search(r"read as \w+ European .*\. That gave the names Müller, Zoé\.", page)
    assert "not in Unicode" in upload(file, encoding="utf-8").context["form"].errors["encoding"][0]
