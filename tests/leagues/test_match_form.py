from datetime import UTC, datetime

import pytest

from leagues.models import Match, Player
from leagues.services.leagues import add_discipline, update_league

RECORD = "/l/club/record/"
ANA_AND_BEN = {"name_0_0": "Ana", "name_1_0": "Ben"}


@pytest.fixture
def client(signed_in, scorer):
    return signed_in(scorer)


def stored():
    return [(str(side), side.place, side.score) for side in Match.objects.get().sides]


def errors(response):
    return {field: " ".join(found) for field, found in response.context["form"].errors.items()}


def as_shown(client, url):
    """What a browser would send from this page if nothing were changed."""
    form = client.get(url).context["form"]
    values = {field.name: field.value() for field in form}
    if "played_at" in values:
        values["played_at"] = form["played_at"].field.widget.format_value(values["played_at"])
    return {name: value for name, value in values.items() if value not in (None, False)}


@pytest.mark.parametrize(
    ("typed", "sides"),
    [
        ({"score_0": 7, "score_1": 11}, [("Ana", 2, 7), ("Ben", 1, 11)]),
        ({"winner": "first"}, [("Ana", 1, None), ("Ben", 2, None)]),
        ({"winner": "draw"}, [("Ana", 1, None), ("Ben", 1, None)]),
        ({"score_0": 1, "score_1": 1, "winner": "second"}, [("Ana", 2, 1), ("Ben", 1, 1)]),
        (
            {"name_0_1": "Cy", "name_1_1": "", "winner": "second"},
            [("Ana + Cy", 2, None), ("Ben", 1, None)],
        ),
        (
            {"name_2_0": "Cy", "name_3_0": "", "place_0": 2, "place_1": 2, "place_2": 1},
            [("Ana", 2, None), ("Ben", 2, None), ("Cy", 1, None)],
        ),
    ],
)
def test_one_form_records_every_shape(client, typed, sides):
    response = client.post(RECORD, ANA_AND_BEN | typed, follow=True)
    assert stored() == sides
    assert "Undo" in response.text


@pytest.mark.parametrize(
    ("typed", "field", "words"),
    [
        ({}, "winner", "say who won"),
        ({"score_0": 3, "score_1": 11, "winner": "first"}, "winner", "scores say otherwise"),
        ({"name_1_0": "ANA", "winner": "first"}, "__all__", "twice"),
        ({"name_1_0": "", "winner": "first"}, "name_1_0", "required"),
        ({"name_1_0": "B\x07en", "winner": "first"}, "__all__", "control characters"),
        ({"score_0": "nan", "score_1": 1}, "score_0", "number"),
        ({"score_0": "1e300", "score_1": 1}, "score_0", "less than"),
        ({"share_0_0": 0, "winner": "first"}, "__all__", "above 0"),
        ({"played_at": "2999-01-01T10:00", "winner": "first"}, "played_at", "future"),
        ({"played_at": "0001-01-01T00:00", "winner": "first"}, "played_at", "before 1500"),
        ({"name_2_0": "Cy", "place_0": 1}, "__all__", "every side a place"),
    ],
)
def test_a_mistake_is_named_and_the_input_kept(client, typed, field, words):
    response = client.post(RECORD, ANA_AND_BEN | typed)
    assert words in errors(response)[field]
    assert words in response.text
    assert 'value="Ana"' in response.text
    assert not Match.objects.exists()
    assert not Player.objects.exists()


def test_the_form_grows_without_javascript_and_keeps_what_was_typed(client):
    form = client.post(RECORD, ANA_AND_BEN | {"grow": "1", "score_0": "4"}).context["form"]
    assert [len(side.players) for side in form.sides] == [1, 2]
    assert (form["name_1_0"].value(), form["score_0"].value(), form.errors) == ("Ben", "4", {})
    assert len(client.post(RECORD, ANA_AND_BEN | {"grow": "sides"}).context["form"].sides) == 3


def test_the_form_starts_like_the_latest_match_or_with_the_names_given(client, play):
    play("Ana + Ben", "Cy + Di")
    assert [len(side.players) for side in client.get(RECORD).context["form"].sides] == [2, 2]
    shown = as_shown(client, f"{RECORD}?a=Ana&b=Cy&b=Di")
    assert [shown[name] for name in ("name_0_0", "name_1_0", "name_1_1")] == ["Ana", "Cy", "Di"]


def test_the_form_starts_with_as_many_sides_as_are_given(client):
    shown = as_shown(client, f"{RECORD}?a=Ana&b=Ben&c=Cy&c=Di&d=Eve")
    client.post(RECORD, shown | {f"place_{side}": side + 1 for side in range(4)})
    assert [names for names, _, _ in stored()] == ["Ana", "Ben", "Cy + Di", "Eve"]


def test_a_form_sent_twice_makes_one_match(client):
    sent = ANA_AND_BEN | {"winner": "first", "once": "abc"}
    first, second = client.post(RECORD, sent), client.post(RECORD, sent)
    assert Match.objects.count() == 1
    assert first["Location"] == second["Location"]
    client.post(RECORD, sent | {"once": "a rematch"})
    assert Match.objects.count() == 2


def test_letter_case_makes_no_new_player(client, play):
    play("Zoé Müller", "Ben")
    client.post(RECORD, {"name_0_0": "ZOÉ MÜLLER", "name_1_0": "Ben", "winner": "first"})
    assert (Match.objects.count(), Player.objects.count()) == (2, 2)


@pytest.mark.parametrize(("answer", "players"), [("Zoé Müller", 2), ("Zoe Muller", 3)])
def test_a_likely_name_is_offered_and_never_merged_silently(client, play, answer, players):
    play("Zoé Müller", "Ben")
    sent = {"name_0_0": "Zoe Muller", "name_1_0": "Ben", "winner": "first"}
    asked = client.post(RECORD, sent)
    assert "Did you mean Zoé Müller?" in asked.text
    assert "No, Zoe Muller is new" in asked.text
    assert Match.objects.count() == 1
    client.post(RECORD, sent | {"meant_name_0_0": answer})
    assert (Match.objects.count(), Player.objects.count()) == (2, players)


def test_seven_in_a_paris_july_evening_is_shown_as_seven(client, league):
    update_league(league, None, time_zone="Europe/Paris")
    sent = ANA_AND_BEN | {"winner": "first", "played_at": "2025-07-10T19:00"}
    assert "10 Jul 2025, 19:00" in client.post(RECORD, sent, follow=True).text
    assert Match.objects.get().played_at == datetime(2025, 7, 10, 17, tzinfo=UTC)


def test_details_are_stored(client):
    details = {"first_side_at_home": "on", "unrated": "on", "event": "Cup", "share_1_0": 50}
    client.post(RECORD, ANA_AND_BEN | {"winner": "first"} | details)
    result = Match.objects.get().as_result()
    assert (result.first_side_at_home, result.rated, result.event) == (True, False, "Cup")
    assert result.sides[1].players[0].weight == 0.5


def test_a_correction_that_changes_nothing_leaves_the_match_as_it_was(client, play, league):
    match = play("Ana + Di", "Ben", "Cy", scores=[1234567.891234, 2, 2])
    url = f"/matches/{match.pk}/edit/"
    assert client.post(url, as_shown(client, url)).status_code == 302
    assert Match.objects.get().as_result() == match.as_result()
    assert not league.activity.filter(code="match.corrected").exists()


def test_corrected_scores_move_the_places_and_keep_the_time(client, play):
    match = play("Ana", "Ben", "Cy", scores=[9, 5, 1])
    url = f"/matches/{match.pk}/edit/"
    client.post(url, as_shown(client, url) | {"score_2": 10})
    assert stored() == [("Ana", 2, 9), ("Ben", 3, 5), ("Cy", 1, 10)]
    assert Match.objects.get().played_at == match.played_at


def test_a_match_can_move_to_another_discipline(client, play, league):
    match, doubles = play("Ana", "Ben"), add_discipline(league, "Doubles")
    url = f"/matches/{match.pk}/edit/"
    client.post(url, as_shown(client, url) | {"discipline": doubles.pk})
    assert Match.objects.get().discipline == doubles


def test_undo_voids_the_match_and_it_can_be_restored(client, play):
    match = play("Ana", "Ben")
    assert client.post(f"/matches/{match.pk}/void/", {"undo": ""})["Location"].startswith(RECORD)
    assert "This match is void" in client.get(match.get_absolute_url()).text
    client.post(f"/matches/{match.pk}/restore/")
    assert not Match.objects.get().is_void
