"""What an import and a new league have in common while they are written out of sight."""

from datetime import timedelta

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from core.errors import Conflict
from core.hooks import housekeeping
from leagues.models import HiddenLeague, League
from leagues.services.hidden_imports import hidden_import
from leagues.services.hidden_leagues import hidden_league
from leagues.services.hidden_writes import short_write


def fall_silent():
    HiddenLeague.objects.update(heartbeat_at=timezone.now() - timedelta(hours=1))


def test_an_import_keeps_its_hidden_league_alive(league):
    with hidden_league(league) as new, hidden_import(new, None) as batch:
        fall_silent()
        with short_write(batch):
            pass
        housekeeping.send(None)
        assert League.objects.count() == 2


def test_an_import_cannot_go_on_once_its_hidden_league_is_erased(league):
    with hidden_league(league) as new, hidden_import(new, None) as batch:
        fall_silent()
        housekeeping.send(None)
        with pytest.raises(Conflict, match="given up"), short_write(batch):
            pass
    assert League.objects.get() == league


@pytest.mark.django_db(transaction=True)
def test_a_league_that_was_given_up_before_the_upgrade_stays_hidden_and_is_erased(league, owner):
    loader, key = MigrationLoader(None), ("leagues", "0005_hidden_league")
    migration, before = loader.get_migration(*key), loader.project_state(key, at_end=False)
    with connection.schema_editor() as editor:
        migration.unapply(before.clone(), editor)
    try:
        old_model = before.apps.get_model("leagues", "Draft")
        old_model.objects.create(league_id=league.pk, heartbeat_at=None)
    finally:
        with connection.schema_editor() as editor:
            migration.apply(before.clone(), editor)
    assert not League.objects.visible_to(owner).exists()
    fall_silent()
    housekeeping.send(None)
    assert not League.objects.exists()
