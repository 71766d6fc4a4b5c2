"""The demo's leagues: invented players of known skill, and seeded results between them."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from django.utils import timezone

from jobs.run import Progress, no_progress
from tournaments import extensions
from tournaments.models import Discipline, League
from tournaments.results import Result, Side
from tournaments.services.editing import editing
from tournaments.services.leagues import add_discipline, create_league
from tournaments.services.matches import record_match

SEED = 1412
WEEKS = 30
TABLE_TENNIS, GAME_NIGHT = "demo-table-tennis", "demo-game-night"
DESCRIPTION = "A demo. Its players and results are made up."

PADDLERS = [
    *("Amara", "Bruno", "Chloé", "Dev", "Elif", "Farid", "Greta", "Hiro", "Inès"),
    *("Jonas", "Kofi", "Lena", "Mateo", "Noor", "Oskar", "Priya", "Quinn", "Rosa"),
]
GAMERS = ["Ada", "Basil", "Cora", "Dmitri", "Esme", "Finn", "Gaia", "Hugo", "Iris", "Jun"]


@dataclass(frozen=True)
class Regular:
    name: str
    skill: float
    weekly_gain: float
    keenness: float

    def form(self, week: int, rng: random.Random) -> float:
        return self.skill + self.weekly_gain * week + rng.gauss(0, 0.8)


Game = Callable[[list[Regular], int, random.Random], Result]


def create_demo_leagues(progress: Progress = no_progress) -> list[League]:
    """Build the demo afresh, in place of any earlier one."""
    rng = random.Random(SEED)
    steps = 2 + len(extensions.demo_builders)
    League.objects.filter(is_demo=True).delete()

    progress(0, steps, "Playing table tennis")
    club = _demo_league(TABLE_TENNIS, "Riverside Table Tennis", "Singles")
    paddlers = _regulars(PADDLERS, rng)
    _play_weeks(club.disciplines.get(), paddlers, _singles, 9, rng)
    _play_weeks(add_discipline(club, "Doubles"), paddlers, _doubles, 3, rng)

    progress(1, steps, "Playing board games")
    night = _demo_league(GAME_NIGHT, "Thursday Game Night", "Island Traders")
    _play_weeks(night.disciplines.get(), _regulars(GAMERS, rng), _free_for_all, 2, rng)

    leagues = {league.slug: league for league in (club, night)}
    for step, build in enumerate(extensions.demo_builders, start=2):
        progress(step, steps, "Holding tournaments")
        build(leagues, rng)
    progress(steps, steps)
    return list(leagues.values())


def _demo_league(slug: str, name: str, discipline: str) -> League:
    return create_league(
        slug, name, first_discipline=discipline, description=DESCRIPTION, is_demo=True
    )


def _regulars(names: list[str], rng: random.Random) -> list[Regular]:
    return [
        Regular(name, rng.gauss(0, 0.7), rng.gauss(0, 0.02), rng.uniform(0.45, 0.95))
        for name in names
    ]


def _play_weeks(
    discipline: Discipline, regulars: list[Regular], game: Game, each_week: int, rng: random.Random
) -> None:
    for week in range(WEEKS):
        present = sorted(regulars, key=lambda regular: rng.random() / regular.keenness)[:10]
        with editing(discipline.league):
            for number in range(each_week):
                played_at = _club_night(week) + timedelta(minutes=15 * number)
                record_match(discipline, replace(game(present, week, rng), played_at=played_at))


def _club_night(week: int) -> datetime:
    evening = timezone.now().replace(hour=19, minute=0, second=0, microsecond=0)
    return evening - timedelta(days=2, weeks=WEEKS - 1 - week)


def _singles(present: list[Regular], week: int, rng: random.Random) -> Result:
    first, second = rng.sample(present, 2)
    return _game_to_eleven([first], [second], week, rng)


def _doubles(present: list[Regular], week: int, rng: random.Random) -> Result:
    four = rng.sample(present, 4)
    return _game_to_eleven(four[:2], four[2:], week, rng)


def _game_to_eleven(
    first: list[Regular], second: list[Regular], week: int, rng: random.Random
) -> Result:
    edge = sum(p.form(week, rng) for p in first) - sum(p.form(week, rng) for p in second)
    losing_score = max(2, round(10.4 - 2.5 * abs(edge)))
    scores = [max(11, losing_score + 2), losing_score][:: 1 if edge > 0 else -1]
    teams = [[player.name for player in team] for team in (first, second)]
    return Result(tuple(Side.of(*t, score=s) for t, s in zip(teams, scores, strict=True)))


def _free_for_all(present: list[Regular], week: int, rng: random.Random) -> Result:
    table = rng.sample(present[:7], rng.choice([3, 4, 4, 5]))
    forms = [player.form(week, rng) for player in table]
    scores = [10 if f == max(forms) else max(2, round(9.4 - 2 * (max(forms) - f))) for f in forms]
    return Result(tuple(Side.of(p.name, score=s) for p, s in zip(table, scores, strict=True)))
