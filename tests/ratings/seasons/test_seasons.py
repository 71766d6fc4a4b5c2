import pytest

from leagues.services.matches import correct_match
from ratings.models import Season
from ratings.seasons.services.seasons import start_season
from ratings.settings.services import configure
from tests.ratings.helpers import beats, day, words

NEW = "/l/club/seasons/new/"
SPRING = {"name": "Spring", "starts_at": "2024-03-01", "start": "softened", "keep": 25}


@pytest.fixture
def client(signed_in, organiser):
    return signed_in(organiser)


@pytest.mark.parametrize(("start", "rating"), [("kept", 1516), ("softened", 1504), ("fresh", 1500)])
def test_a_season_keeps_softens_or_resets(client, play, elo, start, rating):
    play("Ana", "Ben", played_at=day(1))
    page = client.post(NEW, SPRING | {"start": start}, follow=True)
    assert "story starts with its first result" in words(page)
    assert elo()["Ana"] == rating


def test_a_match_at_a_seasons_first_moment_is_in_it(discipline, play, elo):
    play("Ana", "Ben", played_at=day(10))
    start_season(discipline, name="Spring", starts_at=day(10), keep=0)
    assert elo()["Ana"] == 1516


def test_a_season_is_moved_and_then_removed_once_confirmed(client, play, elo):
    play("Ana", "Ben", played_at=day(1))
    client.post(NEW, SPRING)
    edit = f"/seasons/{Season.objects.get().pk}/edit/"
    client.post(edit, SPRING | {"starts_at": "2023-12-01"})
    assert elo()["Ana"] == 1516
    client.post(edit, SPRING | {"start": "fresh"})
    assert "Its matches stay" in client.post(edit, {"remove": ""}).text
    assert elo()["Ana"] == 1500
    client.post(edit, {"remove": "", "confirm": ""})
    assert elo()["Ana"] == 1516


@pytest.mark.parametrize(
    "typed",
    [
        {"starts_at": "2024-03-01"},
        {"starts_at": "2999-01-01"},
        {"starts_at": "0001-01-01"},
        {"keep": ""},
        {"keep": "nan"},
        {"name": " "},
    ],
)
def test_a_bad_season_is_refused_by_field(client, typed):
    client.post(NEW, SPRING)
    form = client.post(NEW, SPRING | {"starts_at": "2024-06-01"} | typed).context["form"]
    assert list(form.errors) == list(typed)


def test_a_season_has_a_story_that_follows_corrections(discipline, client, play):
    configure(discipline, {"least_matches": 3, "forecasting": "elo"})
    for _ in range(6):
        play("Ana", "Cy", played_at=day(1))
    spring = start_season(discipline, name="Spring", starts_at=day(10))
    start_season(discipline, name="Summer", starts_at=day(20))
    upset = play("Cy", "Ana", played_at=day(11))
    for sides in [("Ben", "Di")] * 3 + [("Ana", "Di")] * 2:
        play(*sides, played_at=day(12))
    play("Di", "Ana", played_at=day(20))

    text = words(client.get(spring.get_absolute_url()))
    assert "10 Jan 2024 to 20 Jan 2024 · 4 players" in text
    assert "Champion Ana 1577 in Elo" in text
    assert "Biggest upset Cy beat Ana with a chance of 29%" in text
    assert "Most improved Ben gained 44 points" in text
    assert "Longest streak Ben won 3 in a row" in text
    assert "Leader Ana" in words(client.get("/l/club/seasons/"))

    correct_match(upset, beats("Ana", "Cy"))
    text = words(client.get(spring.get_absolute_url()))
    assert "Biggest upset" not in text
    assert "Longest streak Ana won 3 in a row" in text
