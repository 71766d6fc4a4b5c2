"""Halls of phones that poll a real site, while a scorer enters results."""

import benchmarks.site  # noqa: F401

# isort: split
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.harness import Figure
from benchmarks.served import SECONDS_BETWEEN_POLLS, Phone, Scorer, serving, wait_for_jobs
from leagues.live import SEEN_HEADER
from leagues.models import Discipline, Player, Role
from leagues.services.leagues import create_league
from tests.support.cup import Cup
from tournaments.models import Tournament

SPECTATORS, ENTRANTS = 500, 64
TOURNAMENTS, ENTRANTS_IN_EACH, PHONES_ON_EACH = 20, 16, 15
FORMATS = ("single_elimination", "double_elimination", "round_robin", "swiss")


class Entered(NamedTuple):
    cup: Tournament
    at: float
    seconds: float


def figures() -> Iterator[Figure]:
    with serving() as site:
        scorer = Scorer(site)
        yield from _one_bracket(scorer)
        yield from _full_hall(scorer)


def _one_bracket(scorer: Scorer) -> Iterator[Figure]:
    discipline = create_league("hall", "The Hall").disciplines.get()
    cup = Cup.planned(discipline, ENTRANTS, "double_elimination").start().tournament
    alone = median(scorer.enter_result(cup) for _ in range(3))
    wait_for_jobs()
    with CaptureQueriesContext(connection) as queries:
        Client().get(cup.get_absolute_url(), headers={SEEN_HEADER: _version(cup)})
    count = len(queries) - 1  # One is ours, for the version.
    yield Figure("Queries of an unchanged poll", str(count), "at most 1", count <= 1)

    work = f"{SPECTATORS} spectators of a bracket of {ENTRANTS}"
    for results, name in [([], work), ([cup] * 4, "The same, with a result every 5 s")]:
        seen = _version(cup)
        crowd = [Phone(cup.get_absolute_url(), seen=seen) for _ in range(SPECTATORS)]
        entered = _watch(scorer, crowd, results, every=5, polls=10)
        yield _polls(name, crowd, [each.seen for each in crowd].count(_version(cup)))
    taken = median(each.seconds for each in entered)
    measured = f"median {taken * 1000:.0f} ms, against {alone * 1000:.0f} ms unwatched"
    yield Figure("Enter a result meanwhile", measured)


def _full_hall(scorer: Scorer) -> Iterator[Figure]:
    """Each phone is that of an entrant, so each has a page of its own."""
    discipline = create_league("day", "The Day").disciplines.get()
    cups = [_started(discipline, number) for number in range(TOURNAMENTS)]
    phones = {cup: list(_phones_of(cup)) for cup in cups}
    crowd = [phone for own in zip(*phones.values(), strict=True) for phone in own]
    wait_for_jobs()
    quiet = median(each.seconds for each in _watch(scorer, [], cups, every=1, polls=0))
    for phone in crowd:
        phone.open(scorer.site)
    wait_for_jobs()
    entered = _watch(scorer, crowd, cups * 3, every=1, polls=23)

    delays = [
        next(
            (
                end
                for sent, end in phone.refreshes
                if sent > result.at - result.seconds and end > result.at
            ),
            float("inf"),
        )
        - result.at
        for result in entered
        for phone in phones[result.cup]
    ]
    share = sum(delay <= 2 * SECONDS_BETWEEN_POLLS for delay in delays) / len(delays)
    yield Figure(
        f"{len(crowd)} signed-in phones over {TOURNAMENTS} tournaments, with a result each second",
        f"{share:.1%} see a result within two polls: median {median(delays):.1f} s, slowest "
        f"{max(delays):.1f} s; {sum(phone.errors for phone in crowd)} errors",
        "99%",
        share >= 0.99,
    )
    busy = median(each.seconds for each in entered)
    yield Figure(
        "Enter a result meanwhile",
        f"median {busy * 1000:.0f} ms, {busy / quiet:.2f} times the quiet {quiet * 1000:.0f} ms; "
        f"slowest {max(each.seconds for each in entered) * 1000:.0f} ms",
        "at most twice",
        busy <= 2 * quiet,
    )


def _started(discipline: Discipline, number: int) -> Tournament:
    names = [f"Player {number}-{seed}" for seed in range(ENTRANTS_IN_EACH)]
    return Cup.planned(discipline, names, FORMATS[number % len(FORMATS)]).start().tournament


def _phones_of(cup: Tournament) -> Iterator[Phone]:
    for player in Player.objects.filter(entries__tournament=cup)[:PHONES_ON_EACH]:
        player.user = User.objects.create_user(f"player-{player.pk}")
        player.save()
        cup.league.memberships.create(user=player.user, role=Role.PLAYER)
        (browser := Client()).force_login(player.user)
        name = settings.SESSION_COOKIE_NAME
        yield Phone(cup.get_absolute_url(), f"{name}={browser.cookies[name].value}")


def _version(cup: Tournament) -> str:
    cup.league.refresh_from_db()
    return cup.league.version_of(cup.part)


def _watch(
    scorer: Scorer, crowd: Sequence[Phone], results: Sequence[Tournament], every: int, polls: int
) -> list[Entered]:
    """Have the crowd poll, evenly spread, while the scorer enters a result in each of `results`."""
    entered, start = [], time.perf_counter()
    with ThreadPoolExecutor(len(crowd) + 1) as threads:
        watching = [
            threads.submit(
                phone.watch, scorer.site.port, polls, SECONDS_BETWEEN_POLLS * place / len(crowd)
            )
            for place, phone in enumerate(crowd)
        ]
        for turn, cup in enumerate(results, start=1):
            time.sleep(max(0, start + turn * every - time.perf_counter()))
            seconds = scorer.enter_result(cup)
            entered.append(Entered(cup, time.perf_counter(), seconds))
    for phone in watching:
        phone.result()
    return entered


def _polls(work: str, crowd: Sequence[Phone], current: int) -> Figure:
    waits = sorted(wait * 1000 for each in crowd for wait in each.waits)
    errors = sum(each.errors for each in crowd)
    return Figure(
        work,
        f"{errors} errors in {len(waits):,} polls: median {median(waits):.0f} ms, 99% within "
        f"{waits[len(waits) * 99 // 100]:.0f} ms; {current} ended on the latest result",
        "no errors",
        not errors,
    )
