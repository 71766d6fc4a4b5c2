"""An older form undoes no newer change to the ratings' settings, tiers or seasons."""

import pytest

from core.stale_forms import STALE
from ratings.models import Season, Tier
from ratings.seasons.services.seasons import start_season
from ratings.settings.services import configure, settings_of
from tests.ratings.helpers import day
from tests.support.tabs import Tab

SETTINGS = "/l/club/ratings/"


@pytest.fixture
def client(signed_in, organiser):
    return signed_in(organiser)


def test_settings(client, discipline):
    tab = Tab(client, SETTINGS)
    configure(discipline, {"elo.k": 100 / 7})
    assert STALE in tab.press("Save", {"least_matches": "2"}).text
    assert settings_of(discipline).least_matches == 5
    tab.press("Save")
    values = settings_of(discipline).values()
    assert (values["elo.k"], values["least_matches"]) == (100 / 7, 2)


def test_tiers(client):
    older, newer = Tab(client, SETTINGS), Tab(client, SETTINGS)
    newer.press("Save the tiers", {"name_0": "Gold", "floor_0": "1600"})
    assert STALE in older.press("Save the tiers", {"name_1": "Tin", "floor_1": "1400"}).text
    older.press("Save the tiers")
    assert [tier.name for tier in Tier.objects.all()] == ["Gold", "Tin"]


def test_tiers_typed_for_one_system_are_not_saved_for_another(client, discipline):
    tab = Tab(client, SETTINGS)
    configure(discipline, {"ranking": "trueskill"})
    tab.press("Save the tiers", {"name_0": "Gold", "floor_0": "1600"})
    assert not Tier.objects.exists()
    assert "The system that ranks is now: TrueSkill" in tab.text


def test_suggested_tiers_are_not_outdated_by_a_result(client, play):
    play("Ana", "Ben", "Cy", "Di", "Eli")
    tab = Tab(client, SETTINGS)
    play("Ana", "Eli")
    assert "The tiers are saved" in tab.press("Save the tiers").text
    assert Tier.objects.count() == 4


def test_a_season(client, discipline):
    season = start_season(discipline, name="Spring", starts_at=day(10))
    older, newer = (Tab(client, f"/seasons/{season.pk}/edit/") for _ in range(2))
    newer.press("Save", {"start": "fresh"})
    assert STALE in older.press("Save", {"name": "Thaw"}).text
    older.press("Save")
    assert Season.objects.values_list("name", "keep").get() == ("Thaw", 0)
