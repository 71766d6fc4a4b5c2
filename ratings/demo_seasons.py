"""The demo's seasons and tiers."""

import random
from datetime import timedelta

from django.utils import timezone

from ratings.services.current import ratings_of
from ratings.services.seasons import FRESH, KEPT, start_season
from ratings.services.tiers import set_tiers, suggested_tiers
from tournaments.demo.leagues import GAME_NIGHT, TABLE_TENNIS, WEEKS
from tournaments.models import League

# For the first discipline of each league: what each of its seasons keeps.
KEEPS = {TABLE_TENNIS: [KEPT, 0.75, 0.75], GAME_NIGHT: [KEPT, FRESH]}


def add_seasons_and_tiers(leagues: dict[str, League], rng: random.Random) -> None:
    today = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
    for slug, keeps in KEEPS.items():
        discipline = leagues[slug].disciplines.all()[0]
        for before, keep in enumerate(keeps):
            starts_at = today - timedelta(weeks=WEEKS - before * WEEKS // len(keeps))
            start_season(discipline, name=f"Season {before + 1}", starts_at=starts_at, keep=keep)
        ratings = ratings_of(discipline)
        set_tiers(discipline, ratings.ranking, suggested_tiers(ratings.board(ratings.ranking)))
