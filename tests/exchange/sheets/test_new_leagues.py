"""A league that an import command creates."""

from contextlib import suppress

import pytest
from django.core.management import CommandError
from django.db import OperationalError

from exchange.sheets.services import player_names
from leagues.models import League
from leagues.services.leagues import update_league
from tests.exchange.sheets.stored import rows_left

FILES = {"results": "winner,loser\nAna,Ben\n", "players": "name\nAna\n"}


@pytest.mark.parametrize("kind", FILES)
def test_a_new_league_is_private_and_announced(import_file, client, kind):
    import_file(FILES[kind], kind=kind, league="clbu")
    assert client.get("/l/clbu/").status_code == 404
    assert "Created the private league “clbu”" in import_file.notes


@pytest.mark.parametrize("kind", FILES)
def test_a_new_league_is_public_when_asked(import_file, client, kind):
    import_file(FILES[kind], "--public", kind=kind)
    assert client.get("/l/club/").status_code == 200
    assert "Created the public league “club”" in import_file.notes


def test_a_league_that_exists_stays_private(import_file, league):
    update_league(league, None, is_public=False)
    import_file(FILES["results"], "--public")
    assert not League.objects.get().is_public
    assert "stays private" in import_file.notes


@pytest.mark.parametrize("kind", FILES)
def test_a_failed_import_leaves_no_empty_league(import_file, monkeypatch, kind):
    addresses = []

    def fail(*rows, **shared):
        addresses.extend(League.objects.values_list("slug", flat=True))
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(player_names, "insert_rows", fail)
    with suppress(OperationalError, CommandError):
        import_file(FILES[kind], kind=kind)
    assert (League.objects.count(), rows_left()) == (0, 0)
    # So a process that is killed, and cannot clear up, leaves none at that address either.
    assert addresses
    assert "club" not in addresses
