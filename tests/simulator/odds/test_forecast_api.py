import pytest
from django.utils import timezone

from jobs.models import Job
from leagues.models import League
from ratings.settings.services import configure
from simulator.models import CachedForecast
from simulator.odds.services.forecaster import OTHERS_IGNORED_FOR
from simulator.odds.tasks import forecast
from tournaments.services.fixtures import clear_result
from tournaments.services.organising import delete_tournament, update_tournament
from tournaments.services.withdrawals import withdraw


def path(cup, query=""):
    return f"/tournaments/{cup.tournament.pk}/forecast{query}"


def test_it_answers_202_until_a_worker_has_counted_the_latest_result(cup, api, run_jobs):
    four, call = cup(4), api()
    assert call("GET", path(four)).status_code == 202
    run_jobs()
    answer = call("GET", path(four)).json()
    assert (answer["method"], answer["margin"]) == ("exact", 0)
    assert [(each["name"], each["title"]) for each in answer["entrants"]] == [
        (name, pytest.approx(0.25)) for name in four.field
    ]
    four.beat("Ana", "Dee")
    assert call("GET", path(four)).status_code == 202
    run_jobs()
    dee = call("GET", path(four)).json()["entrants"][3]
    assert (dee["title"], dee["certain"]) == (0, True)


@pytest.mark.parametrize(
    "formats",
    [
        ["double_elimination"],
        ["round_robin"],
        ["swiss"],
        ["heats"],
        ["round_robin", "single_elimination"],
    ],
)
def test_other_formats_are_sampled_and_give_their_margin(cup, api, run_jobs, formats):
    six = cup(6, *formats)
    run_jobs()
    answer = api()("GET", path(six)).json()
    assert answer["method"] == "sample"
    assert 0 < answer["margin"] < 0.01
    assert answer["approximates_pairing"] == (formats == ["swiss"])
    assert sum(each["title"] for each in answer["entrants"]) == pytest.approx(1)
    for each in answer["entrants"]:
        assert sum(place["chance"] for place in each["places"]) == pytest.approx(1, abs=1e-4)


def test_matches_among_other_players_outdate_the_odds_only_after_a_while(cup, api, run_jobs, play):
    four, call = cup(4), api()
    play("Ana", "Ben")
    run_jobs()
    play("Eli", "Fay")
    assert call("GET", path(four)).status_code == 200
    CachedForecast.objects.update(answered_at=timezone.now() - OTHERS_IGNORED_FOR)
    assert call("GET", path(four)).status_code == 202
    run_jobs()
    play("Eli", "Ana")
    assert call("GET", path(four)).status_code == 202


def test_a_burst_of_results_makes_one_job(cup, run_jobs):
    eight = cup(8)
    run_jobs()
    eight.play_ready()
    assert Job.objects.filter(task=forecast.name, state=Job.State.WAITING).count() == 1


def test_a_finished_tournament_gives_its_winner_1_until_the_final_is_taken_off(cup, titles):
    four = cup(4).finish()
    assert titles(four) == {"Ana": 1, "Ben": 0, "Cy": 0, "Dee": 0}
    clear_result(four.fixture("Ana", "Ben"))
    assert titles(four) == pytest.approx({"Ana": 0.5, "Ben": 0.5, "Cy": 0, "Dee": 0})


def test_chances_come_from_the_forecasting_system_or_the_one_asked_for(
    planned, discipline, play, titles
):
    play("Ana", "Ben")
    final = planned(2)
    configure(discipline, {"elo.k": 32, "forecasting": "trueskill"}, None)
    by_elo = 1 / (1 + 10 ** (-32 / 400))
    assert titles(final, "?system=elo")["Ana"] == pytest.approx(by_elo)
    assert titles(final)["Ana"] > 0.7
    configure(discipline, {"forecasting": "elo"}, None)
    assert titles(final)["Ana"] == pytest.approx(by_elo)


def test_a_match_outside_the_tournament_moves_its_odds(cup, play, titles):
    final = cup(2)
    assert titles(final)["Ben"] == pytest.approx(0.5)
    play("Ben", "Ana")
    assert titles(final)["Ben"] > 0.5


def test_whoever_withdraws_has_no_chance(cup, titles):
    four = cup(4, "round_robin")
    withdraw(four.entrant("Ana"), None)
    assert titles(four)["Ana"] == 0


@pytest.mark.parametrize(("field", "query", "cause"), [(4, "?system=luck", "elo"), (1, "", "2")])
def test_what_cannot_be_forecast_is_refused_with_its_cause(planned, api, field, query, cause):
    answer = api()("GET", path(planned(field), query))
    assert answer.status_code == 422
    assert cause in answer.text


def test_hidden_odds_are_for_organisers_and_a_private_leagues_for_members(
    cup, api, organiser, scorer, run_jobs
):
    four = cup(4)
    update_tournament(four.tournament, organiser, hide_odds=True)
    run_jobs()

    def statuses():
        return [api(user)("GET", path(four)).status_code for user in (None, scorer, organiser)]

    assert statuses() == [401, 403, 200]
    League.objects.update(is_public=False)
    assert statuses() == [404, 403, 200]


def test_a_tournament_may_be_deleted_while_its_odds_wait(cup, run_jobs):
    delete_tournament(cup(4).tournament, None, confirmed=True)
    run_jobs()
    assert not CachedForecast.objects.exists()
