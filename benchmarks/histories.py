"""The histories that forecasts are judged on: real ones, and clubs that are made up."""

from datetime import date
from io import StringIO
from typing import NamedTuple

import numpy as np

from benchmarks.harness import REAL_DATA
from ratings.lab.rules.timeline import Timeline
from ratings.systems import Game, History, RatedSide, Start

# Each file is scored from this day on.
REAL = {"football": date(2010, 1, 1), "nfl": date(2000, 8, 1), "f1": date(2010, 1, 1)}
# How far skills differ, as a standard deviation in units of one match's luck.
SPREADS = (0.3, 0.7, 1.4)
PLAYERS, MATCHES, MATCHES_A_DAY = 16, 300, 2


class Scored(NamedTuple):
    timeline: Timeline
    start: int = 0  # The first match that is scored.


class Club:
    """Players of known skill. A side wins where its lead in skill, plus luck, is clear."""

    def __init__(self, seed: int, spread: float, players: int = PLAYERS, drawn: float = 0) -> None:
        self.generator, self.drawn = np.random.default_rng(seed), drawn
        self.skills = self.generator.normal(0, spread, players)

    def play(self, first: list[int], second: list[int]) -> tuple[int, int]:
        lead = self.generator.normal(self.skills[first].mean() - self.skills[second].mean())
        return 1 + int(lead < -self.drawn), 1 + int(lead > self.drawn)

    def history(self, matches: int = MATCHES, a_side: int = 1) -> Timeline:
        games = []
        for number in range(matches):
            sides = self.generator.choice(len(self.skills), (2, a_side), replace=False).tolist()
            played = list(map(RatedSide, sides, self.play(*sides)))
            games.append(Game(played, number / MATCHES_A_DAY))
        return Timeline(History.of(games), [Start()] * len(self.skills))


def clubs(spread: float, seeds: int = 200, a_side: int = 1) -> list[Scored]:
    return [Scored(Club(seed, spread).history(a_side=a_side)) for seed in range(seeds)]


def real_history(name: str) -> Scored | None:
    """Import a file as a user would, and read it back. It needs `benchmarks.site`."""
    from django.core.management import call_command

    from leagues.models import Discipline
    from ratings.lab.services.backtests import first_scored
    from ratings.snapshots.services.history import load_history

    if not (file := REAL_DATA / f"{name}.csv").exists():
        return None
    # In some early races a driver took over a second car, and so finished twice.
    call_command("import_results", name, file, "--skip-bad", stdout=StringIO(), stderr=StringIO())
    discipline = Discipline.objects.get(league__slug=name)
    past = load_history(discipline)
    return Scored(past.timeline, first_scored(discipline, past, REAL[name]))
