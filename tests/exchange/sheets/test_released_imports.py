"""A file that release 1.0.0 imported doubles nothing when it is imported again."""

import json
from collections import Counter
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connection

from exchange.sheets.services.undo import undo_import
from leagues.models import Import, League, Match, Player
from leagues.services.hidden_imports import sweep_imports
from leagues.services.leagues import update_league
from tests.exchange.sheets.released.sheets import CASES
from tests.exchange.sheets.stored import history, results_of


@cache
def released_rows():
    return json.loads((Path(__file__).parent / "released/stored.json").read_text())


def migrated(row):
    """Change a released row as upgrading does."""
    row = dict(row)
    assert row.pop("fixture_id", None) is None
    if "summary" in row:
        migration = import_module("leagues.migrations.0003_code_stored_sentences")
        row["counts"] = migration.read_counts(row.pop("summary"))
    return row


@pytest.fixture
def as_released(db):
    """`as_released(name)` gives the league "club" the rows that the release stored for a case."""

    def load(name):
        tables = {
            apps.get_model("leagues", table): map(migrated, rows)
            for table, rows in released_rows()[name].items()
        }
        league_id = released_rows()[name]["Import"][0]["league_id"]
        league = League.objects.create(pk=league_id, slug="club", name="Club")
        for model, rows in tables.items():
            model._base_manager.bulk_create(model(**row) for row in rows)
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), [League, *tables]):
                cursor.execute(statement)
        return league

    return load


def time_of(match):
    """None for a match without a date, which was given the moment of its import."""
    return None if match.played_at.year > 2025 else match.played_at


def contents(slug):
    matches = Match.objects.filter(discipline__league__slug=slug).with_players()

    players = Player.objects.filter(league__slug=slug).values_list("name", flat=True)
    told = (
        (match.discipline.slug, replace(match.as_result(), played_at=time_of(match)))
        for match in matches
    )
    return Counter(told), sorted(players)


def cases(*readings):
    return [name for name, case in CASES.items() if case.reading in readings]


@pytest.mark.parametrize("name", cases("same", "fuller"))
def test_a_file_that_reads_as_it_did_asks_nothing(as_released, import_file, name):
    as_released(name)
    case = CASES[name]
    import_file(*case.arguments)
    assert ("--changed correct adds them" in import_file.notes) is (case.reading == "fuller")
    import_file(*case.arguments, league="fresh")
    assert sorted(history()) == sorted(history("fresh"))


@pytest.mark.parametrize("name", cases("differs"))
def test_rows_that_now_read_differently_are_offered_as_corrections(as_released, import_file, name):
    as_released(name)
    before = contents("club")
    with pytest.raises(CommandError, match="--changed correct"):
        import_file(*CASES[name].arguments)
    assert contents("club") == before


@pytest.mark.parametrize("name", cases("fuller", "differs"))
def test_corrections_give_what_a_first_import_gives_and_can_be_undone(
    as_released, import_file, name
):
    as_released(name)
    before, case = contents("club"), CASES[name]
    import_file(*case.arguments, "--changed", "correct")
    correcting = Import.objects.latest("pk")
    import_file(*case.arguments, league="fresh")
    assert contents("club") == contents("fresh") != before
    assert import_file(*case.arguments).startswith("Nothing was added")
    undo_import(correcting, None)
    sweep_imports()
    assert contents("club") == before


@pytest.mark.parametrize("name", ["match tie-breaks", "dotted times", "one accent"])
def test_they_are_found_after_the_league_has_changed_its_time_zone(as_released, import_file, name):
    update_league(as_released(name), None, time_zone="Asia/Tokyo")
    count = len(results_of())
    assert "correction" in import_file(*CASES[name].arguments, "--changed", "correct")
    assert len(results_of()) == count


def test_a_released_import_keeps_its_summary(as_released):
    as_released("dated")
    batch = Import.objects.get()
    assert batch.counts == {"matches": 5, "new_players": 4}
    assert batch.summary == released_rows()["dated"]["Import"][0]["summary"]


def test_a_new_week_counts_in_full_beside_released_files(as_released, import_file):
    as_released("undated and growing")
    assert import_file("winner,loser\nDi,Cy\nAna,Ben\n") == "Imported 2 matches."
