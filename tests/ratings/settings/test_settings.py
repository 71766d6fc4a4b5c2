"""Rating settings and tiers, by command and on their page."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts.models import Site
from core.errors import Refusal
from leagues.models import League
from ratings.settings.services import configure, settings_of
from ratings.snapshots.services.current import ratings_of
from ratings.snapshots.services.verification import differences
from tests.ratings.helpers import player, table, words
from tests.support.migrations import rerun

PAGE = "/l/club/ratings/"


@pytest.fixture
def client(signed_in, organiser):
    return signed_in(organiser)


@pytest.fixture
def save(client):
    """Send the settings form as it is shown, but for some changes."""

    def send(changes):
        shown = {field.name: field.value() for field in client.get(PAGE).context["form"]}
        return client.post(PAGE, shown | changes | {"save": ""})

    return send


def save_tiers(client, *tiers):
    rows = {f"name_{row}": name for row, (name, _) in enumerate(tiers)}
    rows |= {f"floor_{row}": floor for row, (_, floor) in enumerate(tiers)}
    return client.post(PAGE, rows | {"save_tiers": ""})


def test_configure_replays_and_lists(command, play, elo):
    play("Ana", "Ben")
    command("configure", "club", "elo.k=10", "elo.initial=1000")
    assert elo() == {"Ana": 1005, "Ben": 995}
    assert {"elo.k=10", "ranking=elo"} <= set(command("configure", "club").split())


@pytest.mark.parametrize(
    ("pair", "cause"),
    [
        ("elo.k=nan", "elo.k must be a number from"),
        ("elo.k=1e400", "elo.k must be a number from"),
        ("trueskill.sigma=0", "trueskill.sigma must be"),
        ("elo.kk=1", "no setting elo.kk"),
        ("colour=red", "no setting colour"),
        ("ranking=dice", "ranking"),
        ("least_matches=0", "least_matches"),
        ("elo.k", "KEY=VALUE"),
    ],
)
def test_a_bad_setting_is_named_and_changes_nothing(discipline, command, pair, cause):
    before = settings_of(discipline)
    for slug in ("club", "new"):
        with pytest.raises(CommandError, match=cause):
            command("configure", slug, "elo.divisor=200", pair)
    assert settings_of(discipline) == before
    assert League.objects.count() == 1


def test_the_page_saves_only_what_was_changed_and_logs_it(league, discipline, save, play, elo):
    play("Ana", "Ben")
    configure(discipline, {"trueskill.beta": 4.123456789012})
    assert save({"elo.k": "10"}).status_code == 302
    assert elo()["Ana"] == 1505
    entry = league.activity.latest("pk")
    assert (entry.before["elo.k"], entry.after["elo.k"], len(entry.after)) == (32, 10, 2)
    save({"elo.k": ""})
    assert elo()["Ana"] == 1516


@pytest.mark.parametrize(
    ("field", "typed"),
    [("elo.k", "inf"), ("elo.k", "-1"), ("trueskill.draw_probability", "0"), ("ranking", "x")],
)
def test_an_error_stands_beside_its_field(save, play, field, typed):
    play("Ana", "Ben", scores=[1, 1])
    form = save({field: typed}).context["form"]
    assert (list(form.errors), form[field].value()) == ([field], typed)


def test_the_league_chooses_which_system_ranks(client, save, play):
    play("Ana", "Ben")
    save({"ranking": "trueskill"})
    assert table(client.get("/l/club/")) == [(1, "Ana", 8), (2, "Ben", -1)]


def switch_in_the_league(client, state):
    client.post(PAGE, {"trueskill": state}, follow=True)


def switch_on_the_site(client, state):
    Site.objects.update_or_create(pk=1, defaults={"offer_trueskill": state == "on"})


@pytest.mark.parametrize("switch", [switch_in_the_league, switch_on_the_site])
def test_trueskill_is_switched_off_and_on_again(discipline, client, play, standings, switch):
    configure(discipline, {"ranking": "trueskill"})
    play("Ana", "Ben")
    before = standings("trueskill")
    switch(client, "off")
    discipline.league.refresh_from_db()
    assert "TrueSkill" not in words(client.get("/l/club/?system=trueskill"))
    assert ratings_of(discipline).ranking.key == "glicko2"
    assert "trueskill" not in ratings_of(discipline).snapshot.parameters
    assert differences(discipline) == []
    switch(client, "on")
    assert standings("trueskill") == before


def test_tiers_give_badges_and_a_next_goal(client, play):
    play("Ana", "Ben", "Cy")
    save_tiers(client, ("Silver", 1490), ("Gold", 1516))
    lines = client.get("/l/club/").context["lines"]
    assert [each.badge and each.badge.name for each in lines] == ["Gold", "Silver", None]
    assert "Next: Gold at 1" in words(client.get(player("Ben").get_absolute_url()))


def test_a_tier_out_of_range_is_refused_beside_its_field(client):
    assert list(save_tiers(client, ("Gold", 1e30)).context["tiers"].errors) == ["floor_0"]


def test_tiers_are_suggested_until_some_are_saved(discipline, client, play):
    play(*"ABCDEFGH")
    tiers = client.get(PAGE).context["tiers"]
    assert [name.value() for name, _ in tiers.rows()[:4]] == ["Diamond", "Gold", "Silver", "Bronze"]
    assert not discipline.tiers.exists()


@pytest.mark.parametrize(
    ("tiers", "error"),
    [
        ([("Gold", "")], "Give its lowest rating"),
        ([("", 1500)], "Give it a name"),
        ([("Gold", "nan")], "Enter a number"),
        ([("Gold", 1e300)], "within ±1,000,000"),
        ([("Gold", 1), ("Silver", 1)], "same rating"),
        ([("Gold", 1), ("GOLD", 2)], "same name"),
    ],
)
def test_bad_tiers_are_refused(discipline, client, tiers, error):
    assert error in words(save_tiers(client, *tiers))
    assert not discipline.tiers.exists()


@pytest.mark.parametrize("flags", [[], ["--public"]])
def test_a_league_that_configure_creates_is_private_unless_asked(db, client, flags):
    said = StringIO()
    call_command("configure", "new", "elo.k=24", *flags, stdout=StringIO(), stderr=said)
    assert client.get("/l/new/").status_code == (200 if flags else 404)
    assert f"Created the {'public' if flags else 'private'} league" in said.getvalue()


@pytest.mark.parametrize(
    ("values", "after"),
    [
        ({}, "blend"),
        ({"trueskill.draw_probability": 0.01, "elo.k": 20}, "blend"),
        ({"trueskill.beta": 9}, "trueskill"),
        ({"forecasting": "elo"}, "elo"),
    ],
)
def test_the_upgrade_moves_only_untuned_trueskill_to_the_blend(discipline, values, after):
    configure(discipline, {"forecasting": "trueskill"} | values)
    rerun("ratings", "0010_add_the_blend", "forecast_by_the_blend")
    assert settings_of(discipline).forecasting == after


def test_the_blend_forecasts_by_default_and_cannot_rank(discipline):
    assert settings_of(discipline).forecasting == "blend"
    with pytest.raises(Refusal, match="ranking"):
        configure(discipline, {"ranking": "blend"})
