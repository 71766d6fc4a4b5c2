"""`import_results` and `import_players`."""

import json
from datetime import UTC, datetime

import pytest
from django.core.management import CommandError

from core.errors import Refusal
from leagues.hooks import result_check
from leagues.models import League, Match, StartingRating
from leagues.rules.names import name_key
from leagues.services.leagues import update_league
from leagues.services.matches import void_match
from leagues.services.players import update_player
from tests.exchange.sheets.files import CLUB, delimited
from tests.exchange.sheets.stored import history, names, results_of, rows_left
from tests.support.outside import outside_file

CLEAN = delimited(CLUB)
BAD = CLEAN + "2026-03-01,Ana,ana,1,0\n2026-02-30,Ana,Ben,1,0\n"


def test_a_file_makes_a_league(import_file):
    assert import_file(CLEAN) == "Imported 4 matches and 4 new players."
    assert League.objects.get(slug="club").name == "Club"
    assert history()[0] == "1 Zoé Müller 11, 2 João 7"


def test_bad_rows_refuse_the_file_and_are_all_named(import_file):
    with pytest.raises(
        CommandError, match=r"(?s)2 bad rows.*Row 6: ana is in.*Row 7: “2026-02-30”"
    ):
        import_file(BAD)
    assert not League.objects.exists()


def test_bad_rows_can_be_skipped(import_file):
    assert import_file(BAD, "--skip-bad").endswith("leaving out 2 bad rows.")
    assert len(history()) == 4
    assert "Ben" not in names()


def test_a_dry_run_changes_nothing(import_file):
    assert import_file(CLEAN, "--dry-run") == "Would import 4 matches and 4 new players."
    assert not League.objects.exists()


@pytest.mark.parametrize(
    "case", ["excel-europe", "newest-first", "title-and-gaps", "typed-by-hand"]
)
def test_the_known_untidy_files_give_the_ratings_of_the_clean_one(command, case):
    def ratings_from(name):
        command("import_results", name, outside_file(f"cases/imports/{name}.csv"))
        return {
            (system, name_key(item["name"])): item["rating"]
            for system in ("elo", "trueskill")
            for item in json.loads(
                command("leaderboard", name, "--system", system, "--all", "--json")
            )
        }

    clean = ratings_from("clean")
    assert clean
    assert ratings_from(case) == pytest.approx(clean)


@pytest.mark.parametrize(
    ("case", "cause"),
    [("ambiguous-dates", "--dates"), ("bad-rows", r"(?s)Row 3: .*Row 4: .*Row 5: ")],
)
def test_the_known_bad_files_import_nothing(command, league, case, cause):
    with pytest.raises(CommandError, match=cause):
        command("import_results", "club", outside_file(f"cases/imports/refuse-{case}.csv"))
    assert rows_left() == 0


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("winner,loser\n", [], "no rows below its header"),
        ("winner,loser\nAna,Ana\n", ["--skip-bad"], "1 bad row"),
        (CLEAN, ["--map", "date"], "FIELD=COLUMN"),
        ("when,who,whom\n", [], "still needed are side_a; side_b"),
        (CLEAN, ["--discipline", "?"], "a letter or a digit"),
    ],
)
def test_a_hopeless_import_is_refused(import_file, content, options, cause):
    with pytest.raises(CommandError, match=cause):
        import_file(content, *options)
    assert not League.objects.exists()


def test_a_missing_file_is_named(command):
    with pytest.raises(CommandError, match="nowhere: No such file"):
        command("import_results", "club", "nowhere")


def test_columns_and_date_order_can_be_given(import_file, league):
    update_league(league, None, time_zone="Europe/Paris")
    sheet = "day,first,second\n03/07/2026 19:00,Ana,Ben\n"
    options = "--map date=day --map winner=first --map loser=3 --dates dmy"
    import_file(sheet, *options.split())
    assert results_of()[0].played_at == datetime(2026, 7, 3, 17, tzinfo=UTC)


def test_a_name_in_another_case_is_the_same_player(import_file, play):
    play("Zoé Müller", "Ana")
    import_file("winner,loser\nZOÉ MÜLLER,Ben\nBEN,Zoe Muller\n")
    assert names() == ["Ana", "Ben", "Zoe Muller", "Zoé Müller"]


def test_disciplines_are_found_or_added(import_file, league):
    sheet = "discipline,winner,loser\nmain,Ana,Ben\nTable Tennis,Ana,Ben\n,Ana,Ben\n"
    import_file(sheet, "--discipline", "table-tennis")
    counts = {each.slug: each.matches.count() for each in league.disciplines.all()}
    assert counts == {"main": 1, "table-tennis": 2}


def test_a_result_that_the_settings_rule_out_is_a_bad_row(import_file, league, request):
    def refuse_draws(result):
        if result.has_draw:
            raise Refusal("No draws.")

    def give_check(**kwargs):
        return refuse_draws

    result_check.connect(give_check)
    request.addfinalizer(lambda: result_check.disconnect(give_check))
    with pytest.raises(CommandError, match="Row 4: No draws"):
        import_file(CLEAN)


@pytest.mark.parametrize("date", ["date", "note"])
def test_importing_again_adds_only_the_new_rows(import_file, date):
    header, row = f"{date},winner,loser\n", "2026-01-05,Ana,Ben\n"
    assert import_file(header + row * 2).startswith("Imported 2 matches")
    assert import_file(header + row * 2).startswith("Nothing was added")
    assert import_file(header + row * 3 + "2026-01-06,Ben,Ana\n") == "Imported 2 matches."
    assert history() == ["1 Ana, 2 Ben"] * 3 + ["1 Ben, 2 Ana"]


def test_importing_again_respects_what_was_done_since(import_file, league):
    import_file(CLEAN)
    void_match(Match.objects.first())
    update_player(league.players.get(name="Ana"), None, name="Ana Lee", is_retired=False)
    update_league(league, None, time_zone="Asia/Tokyo")
    assert import_file(CLEAN).startswith("Nothing was added")
    assert "Ana" not in names()


def starts():
    return sorted(StartingRating.objects.values_list("player__name", "elo", "mu", "sigma"))


def test_players_come_with_their_starting_ratings(import_file):
    sheet = "name,elo,mu,sigma\nAna,1600,30,4\nBen,,,\n"
    assert import_file(sheet, kind="players") == "Imported 2 new players and 1 starting rating."
    assert import_file(sheet, kind="players").startswith("Nothing was added")
    import_file("name,elo\nANA,1700\n", kind="players")
    assert (names(), starts()) == (["Ana", "Ben"], [("Ana", 1700, 30, 4)])


def test_an_absurd_starting_rating_refuses_the_players(import_file, league):
    with pytest.raises(CommandError, match=r"(?s)Row 3: A starting sigma.*Row 4: A starting elo"):
        import_file("name,elo,sigma\nAna,1600,\nBen,,0\nCy,1e8,\n", kind="players")
    assert rows_left() == 0
