"""Importing real results: the whole `import_results` process, with ratings stored."""

import csv
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import trueskill

import benchmarks.site  # noqa: F401
from benchmarks.harness import REAL_DATA, Figure
from leagues.rules.results import Result, Side
from leagues.services.leagues import create_league
from leagues.services.matches import record_match

MANAGE = [sys.executable, str(Path(__file__).resolve().parents[1] / "manage.py")]
FOOTBALL = REAL_DATA / "football.csv"
# A child's peak memory starts from its parent's, so a small process stands in between.
MEASURED = [
    sys.executable,
    "-c",
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)",
]


def figures() -> Iterator[Figure]:
    if not FOOTBALL.exists():
        yield Figure("Import football.csv", "skipped, as the file is absent")
        return
    with TemporaryDirectory() as scratch:
        sample, tenfold = Path(scratch, "sample.csv"), Path(scratch, "tenfold.csv")
        header, *rows = FOOTBALL.read_bytes().splitlines(keepends=True)
        sample.write_bytes(header + b"".join(rows[:100]))
        tenfold.write_bytes(header + b"".join(row * 10 for row in rows))
        data = Path(scratch, "data")
        _import("warm-up", sample, data)  # Migrates, and compiles the rating kernels.
        seconds, megabytes = _import("world", FOOTBALL, data)
        peer = _peer_replay()
        yield Figure(
            "Import football.csv, whole process",
            f"{seconds:.1f} s, {seconds / peer:.2f} of the peer's bare replay ({peer:.1f} s)",
            "0.35 or less",
            seconds <= 0.35 * peer,
        )
        yield Figure("Its peak memory", f"{megabytes:.0f} MB", "under 500 MB", megabytes < 500)
        longer, megabytes = _import("ten-worlds", tenfold, data)
        yield Figure(
            "Import ten times football.csv",
            f"{longer:.1f} s, {longer / seconds:.1f} times as long, {megabytes:.0f} MB",
            "at most 12 times",
            longer <= 12 * seconds,
        )
        waits = _record_during_import(tenfold)
        yield Figure(
            "Record a result during that import",
            f"{len(waits)} recorded: median {median(waits):.2f} s, slowest {max(waits):.2f} s",
        )


def _import(league: str, file: Path, data: Path) -> tuple[float, float]:
    """The seconds and the peak megabytes of one process, on a SQLite database of its own."""
    start = time.perf_counter()
    output = subprocess.check_output(
        [*MEASURED, *MANAGE, "import_results", league, str(file)],
        env=os.environ | {"TILTYARD_DATA": str(data), "DATABASE_URL": "", "REDIS_URL": ""},
    )
    bytes_in_unit = 1 if sys.platform == "darwin" else 1024
    return time.perf_counter() - start, int(output.split()[-1]) * bytes_in_unit / 1e6


def _record_during_import(file: Path) -> list[float]:
    """The seconds that each result takes to record, in the league that is being imported into."""
    league = create_league("busy-world", "Busy world")
    discipline = league.disciplines.get()
    result = Result((Side.of("Ana", place=1), Side.of("Ben", place=2)))
    record_match(discipline, result)
    waits = []
    command = [*MANAGE, "import_results", league.slug, str(file)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            start = time.perf_counter()
            record_match(discipline, result)
            waits.append(time.perf_counter() - start)
            time.sleep(0.5)
    if process.returncode:
        raise RuntimeError(f"Importing {file.name} failed.")
    return waits


def _peer_replay() -> float:
    with FOOTBALL.open(encoding="utf-8") as file:
        matches = [
            (row["home_team"], row["away_team"], int(row["home_score"]) - int(row["away_score"]))
            for row in csv.DictReader(file)
        ]
    ratings = {team: trueskill.Rating() for *teams, _ in matches for team in teams}
    start = time.perf_counter()
    for home, away, margin in matches:
        winner, loser = (home, away) if margin >= 0 else (away, home)
        rated = trueskill.rate_1vs1(ratings[winner], ratings[loser], drawn=not margin)
        ratings[winner], ratings[loser] = rated
    return time.perf_counter() - start
