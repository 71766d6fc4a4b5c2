"""The demo's invented players, and the scores that their skill gives."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

WEEKS = 30


@dataclass(frozen=True)
class Regular:
    name: str
    skill: float
    weekly_gain: float
    keenness: float

    def form(self, week: int, rng: random.Random) -> float:
        return self.skill + self.weekly_gain * week + rng.gauss(0, 0.8)


def club_night(week: int) -> datetime:
    evening = timezone.now().replace(hour=19, minute=0, second=0, microsecond=0)
    return evening - timedelta(days=2, weeks=WEEKS - 1 - week)


def game_to_eleven(teams: Sequence[Sequence[Regular]], week: int, rng: random.Random) -> list[int]:
    first, second = (sum(player.form(week, rng) for player in team) for team in teams)
    losing_score = max(2, round(10.4 - 2.5 * abs(first - second)))
    return [max(11, losing_score + 2), losing_score][:: 1 if first > second else -1]


def race_to_ten(table: Sequence[Regular], week: int, rng: random.Random) -> list[int]:
    forms = [player.form(week, rng) for player in table]
    return [10 if f == max(forms) else max(2, round(9.4 - 2 * (max(forms) - f))) for f in forms]
