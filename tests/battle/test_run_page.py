"""Asking questions of a scenario, and the answers."""

import re

import pytest

from jobs.models import Job
from jobs.runner import run_next
from simulator.battle.sample import sample
from simulator.battle.sweep import varied
from simulator.models import BattleRun
from simulator.services.runs import MAX_RUNS_UNDER_WAY
from simulator.services.scenarios import create_scenario, update_scenario
from tests.battle.scenarios import between, case, full_armies, side

TROLL = "sides[1].characters[0].hp"


@pytest.fixture
def read(browser):
    """The words on a run's page."""

    def words(run):
        html = browser.get(run.get_absolute_url()).text
        return " ".join(re.sub(r"<[^>]*>", "", html).split())

    return words


def work(jobs):
    for _ in range(jobs):
        assert run_next(Job.objects.all())


def test_titan_is_counted_for_someone_who_does_not_choose(ask, run_jobs, read):
    run = ask("titan", "auto")
    assert "Waiting for a worker" in read(run)
    run_jobs()
    for words in ["is exact", "16,287,893,990,128,776", "1 in 12,523", "not a probability"]:
        assert words in read(run)


def test_past_the_budget_the_page_samples_and_exact_refuses(ask, designer, run_jobs, read):
    armies = create_scenario(designer, full_armies(max_turns=12))
    automatic, exact = ask(armies.key, "auto"), ask(armies.key, "exact")
    run_jobs()
    assert "so it is sampled" in read(automatic)
    assert "After 1,000,000 battles" in read(automatic)
    assert "Use the method “sample”" in read(exact)


def test_a_search_names_who_lands_each_last_blow(ask, run_jobs, read):
    run = ask("titan", "search", keep=2, widen_after=25)
    run_jobs()
    assert "Iron Man2 wins Doctor Strange1 win" in read(run)


@pytest.mark.parametrize(
    ("method", "fields"),
    [
        ("exact", {}),
        ("search", {}),
        ("search", {"min_gain": 1000}),
        ("sample", {"battles": 1, "seed": 0}),
        ("sample", {"battles": "30,000", "seed": 0, "tactic_0": "greedy"}),
        ("sweep", {"statistic": "max_turns", "points": 3}),
    ],
)
@pytest.mark.parametrize(
    "scenario",
    [
        case("siege"),
        between(side("Red", (0, 0, 1)), side("Blue", (0, 0, 1)), max_turns=1),
        between(side("<i>", (9, 0, 1)), side("Blue", (9, 0, 1))),
    ],
    ids=["vast counts", "harmless", "one blow"],
)
def test_every_method_answers_at_the_extremes(
    ask, designer, browser, run_jobs, scenario, method, fields
):
    run = ask(create_scenario(designer, scenario).key, method, **fields)
    run_jobs()
    page = browser.get(run.get_absolute_url())
    assert f"battles/answers/{method}.html" in [template.name for template in page.templates]
    assert "<i>" not in page.text
    assert not re.search(r"-0%|\bnan\b", page.text)


def test_an_estimate_firms_up_and_ends_as_one_whole_sample(ask, skirmish, browser, run_jobs):
    run = ask(skirmish.key, "sample", battles=120_000, seed=5)
    widths = []
    for jobs in (2, 8):
        work(jobs)
        low, high = browser.get(run.get_absolute_url()).context["interval"]
        widths.append(high - low)
    assert widths[1] == pytest.approx(widths[0] / 3, rel=0.1)
    run_jobs()
    whole = sample(skirmish.scenario, range(120_000), 5)
    assert browser.get(run.get_absolute_url()).context["tally"] == whole.tally


def test_cancelling_stops_the_chunks_and_keeps_the_estimate(ask, browser, read, scorer, signed_in):
    run = ask("titan", "sample", battles=120_000, seed=0)
    work(3)
    assert signed_in(scorer).post(f"{run.get_absolute_url()}cancel/").status_code == 403
    browser.post(f"{run.get_absolute_url()}cancel/")
    assert not Job.objects.unfinished().exists()
    assert "cancelled" in read(run)
    assert "20,000 of 120,000 battles" in read(run)


def test_each_person_has_only_so_many_runs_under_way(ask, browser, scorer, signed_in):
    runs = [ask("titan", "exact") for _ in range(MAX_RUNS_UNDER_WAY)]
    assert "which is the limit" in browser.post("/battles/titan/").text
    assert signed_in(scorer).post("/battles/titan/").status_code == 302
    browser.post(f"{runs[0].get_absolute_url()}cancel/")
    assert browser.post("/battles/titan/").status_code == 302


def test_a_visitor_signs_in_to_run(client, db):
    assert client.post("/battles/titan/").url.startswith("/sign-in/")
    assert not BattleRun.objects.exists()


def test_a_run_keeps_the_scenario_as_it_was(ask, skirmish, browser, run_jobs, read):
    before = ask(skirmish.key, "exact")
    run_jobs()
    run = ask(skirmish.key, "exact")
    update_scenario(skirmish, varied(skirmish.scenario, TROLL, 1), None)
    run_jobs()
    assert BattleRun.objects.get(pk=run.pk).answer == BattleRun.objects.get(pk=before.pk).answer
    assert "has changed since" in read(run)
    assert browser.get(f"{run.get_absolute_url()}download/").json() == case("skirmish").document()


def test_a_sweep_marks_the_fairest_value_and_offers_it_as_a_copy(ask, designer, browser, run_jobs):
    duel = between(
        side("Red", (1, 0, 5), multipliers=(0, 1)), side("Blue", (1, 0, 10), multipliers=(0, 1))
    )
    run = ask(create_scenario(designer, duel).key, "sweep", statistic=TROLL, points=20)
    run_jobs()
    page = browser.get(run.get_absolute_url()).text
    assert "Fairest: 5" in page
    offer = re.search(r'href="([^"]*copy/\?[^"]*)"', page)[1].replace("&amp;", "&")
    assert browser.get(offer).context["form"][TROLL].value() == 5


@pytest.mark.parametrize(
    ("method", "fields", "at_fault"),
    [
        ("search", {"keep": 0}, "keep"),
        ("search", {"min_gain": "nan"}, "min_gain"),
        *(("sample", {"battles": n, "seed": 0}, "battles") for n in (0, 10**9, 10**30, "lots")),
        ("sample", {"battles": 5, "seed": 2**64}, "seed"),
        ("sweep", {"statistic": TROLL, "low": -1, "points": 5}, "low"),
        ("sweep", {"statistic": TROLL, "points": 999}, "points"),
        ("sweep", {"statistic": "name", "points": 5}, "statistic"),
    ],
)
def test_a_senseless_option_is_refused_beside_its_field(browser, method, fields, at_fault):
    response = browser.post(f"/battles/titan/?method={method}", fields)
    assert list(response.context["form"].errors) == [at_fault]
    assert not Job.objects.exists()
