"""The replay of a line, and the futures explorer."""

from datetime import timedelta

import pytest
from django.utils import timezone

from core.hooks import housekeeping
from jobs.models import Job
from simulator.battles.tasks import MAX_LOOKAHEADS_UNDER_WAY
from tests.simulator.battles.scenarios import expected

pytestmark = pytest.mark.django_db


@pytest.fixture
def explore(client, run_jobs):
    def look(key, line):
        client.get(f"/battles/{key}/explore/?line={line}")
        run_jobs()
        return client.get(f"/battles/{key}/explore/?line={line}").context

    return look


def test_the_moves_share_out_titans_winning_futures(explore):
    wins = int(expected("titan")["--method exact"]["futures"]["wins"])
    options = explore("titan", "")["options"]
    assert sum(option.outlook.wins for option in options) == wins
    assert [option.is_best for option in options] == [False, False, True]
    assert explore("titan", "2")["here"] == options[2].outlook
    assert Job.objects.count() == 1


def test_following_winning_futures_ends_in_a_win(explore, skirmish):
    line = []
    while not (page := explore(skirmish.key, ".".join(line)))["verdict"]:
        line.append(str(max(page["options"], key=lambda o: o.outlook.wins).entry.blow.move))
    assert page["verdict"] == "Victory for Wardens"


def test_visitors_cannot_fill_the_queue_and_old_charts_are_forgotten(client, run_jobs, skirmish):
    for turns in range(1, 5):
        client.get(f"/battles/{skirmish.key}/explore/?line=" + ".".join("0" * turns))
    assert Job.objects.count() == MAX_LOOKAHEADS_UNDER_WAY
    run_jobs()
    Job.objects.update(created_at=timezone.now() - timedelta(days=8))
    housekeeping.send(sender=None)
    assert not Job.objects.exists()


@pytest.mark.parametrize(("turn", "thanos"), [(0, 500), (1, 450), (-4, 500), ("x", 500), (99, 415)])
def test_a_replay_shows_the_hp_at_any_turn(client, turn, thanos):
    page = client.get(f"/battles/titan/replay/?line=2.0.2&turn={turn}")
    assert f"<span data-hp>{thanos}</span>" in page.text


def test_a_seed_finishes_a_line_the_same_way_each_time(client):
    first, again, other = (
        client.get(f"/battles/titan/replay/?line=2.0&seed={seed}").context for seed in (1, 1, 2)
    )
    assert first["line"] == again["line"] != other["line"]
    assert first["line"][:2] == (2, 0)
    assert first["ending"] == "Victory for Thanos"


@pytest.mark.parametrize("page", ["replay", "explore"])
@pytest.mark.parametrize("line", ["3", "2.", "x", "-1", "%00", "9" * 5000, "0.5.0.5"], ids=range(7))
def test_a_line_that_cannot_be_played_is_refused(client, page, line):
    assert client.get(f"/battles/titan/{page}/?line={line}").status_code == 422
