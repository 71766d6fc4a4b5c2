"""An organiser's work on a real site, while visitors ask it for the heaviest things that it has."""

import benchmarks.site  # noqa: F401

# isort: split
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from django.core.files.base import ContentFile
from django.urls import reverse

from benchmarks.harness import Figure
from benchmarks.made_up import made_up_league
from benchmarks.served import Scorer, serving, wait_for_jobs
from exchange.sheets.tasks import import_upload
from exchange.sheets.views.imports import start_upload
from jobs.models import Job
from leagues.services.leagues import create_league
from tests.support.cup import Cup
from tests.support.processes import finished

VISITORS, RESULTS = 8, 15
VISITORS_JOBS, SWISS_FIELD = 19, 64


def figures() -> Iterator[Figure]:
    with serving() as site:
        scorer = Scorer(site)
        yield from _beside_visitors(scorer)
        yield _behind_visitors_jobs(scorer)


def _beside_visitors(scorer: Scorer) -> Iterator[Figure]:
    slug = made_up_league("crowded", matches=50_000, players=500, seasons=5).league.slug
    wait_for_jobs()
    pages = {
        "the seasons": reverse("seasons", args=[slug]),
        "matches.csv": reverse("matches_csv", args=[slug]),
        "10,000 matches": f"/api/v1/leagues/{slug}/matches?limit=10000",
    }
    for name, path in pages.items():
        quiet, stop = median(_record(scorer, slug)), threading.Event()
        with ThreadPoolExecutor(VISITORS) as threads:
            visitors = [threads.submit(_fetch, scorer, path, stop) for _ in range(VISITORS)]
            taken = list(_record(scorer, slug))
            stop.set()
        busy, fetched = median(taken), sum(each.result() for each in visitors)
        yield Figure(
            f"Record a result while {VISITORS} visitors fetch {name}",
            f"median {busy * 1000:.0f} ms, {busy / quiet:.1f} times the quiet {quiet * 1000:.0f} "
            f"ms; slowest {max(taken) * 1000:.0f} ms; {fetched} fetched",
            "at most 5 times",
            busy <= 5 * quiet,
        )


def _record(scorer: Scorer, slug: str) -> Iterator[float]:
    sides = [{"players": ["Player 1"], "score": 11}, {"players": ["Player 2"], "score": 7}]
    for _ in range(RESULTS):
        time.sleep(0.3)
        yield scorer.send("POST", f"/leagues/{slug}/matches", {"sides": sides})


def _fetch(scorer: Scorer, path: str, stop: threading.Event) -> int:
    count = 0
    while not stop.is_set():
        if (status := scorer.site.request("GET", path).status) != 200:
            raise RuntimeError(f"{path} answered {status}.")
        count += 1
    return count


def _behind_visitors_jobs(scorer: Scorer) -> Figure:
    discipline = create_league("asked", "Asked").disciplines.get()
    cups = [Cup.planned(discipline, SWISS_FIELD, "swiss").tournament for _ in range(VISITORS_JOBS)]
    for cup in cups:
        scorer.site.request("GET", reverse("odds", args=[cup.pk]))
    ahead = Job.objects.unfinished().count()
    sheet = ContentFile(b"winner,loser\nAna,Ben\n", "results.csv")
    upload = start_upload(create_league("small", "Small"), None, "results", sheet)
    start = time.perf_counter()
    job = import_upload.enqueue(party=upload.league_id, upload_id=upload.pk)
    if finished(job).state != Job.State.DONE:
        raise RuntimeError(job.error)
    seconds = time.perf_counter() - start
    left = Job.objects.unfinished().count()
    wait_for_jobs()
    return Figure(
        f"A one-row import behind {ahead} jobs that visitors' pages asked for",
        f"{seconds:.2f} s, in which {ahead - left} of them ended; "
        f"all took {time.perf_counter() - start:.0f} s",
        "one chunk at most",
        ahead - left <= 1,
    )
