"""The demo's rating settings, seasons, tiers and club night."""

import random
from datetime import timedelta

import numpy as np
from django.utils import timezone

from leagues.demo.leagues import GAME_NIGHT, PADDLERS, TABLE_TENNIS, WEEKS
from leagues.models import League
from ratings.club_nights.services.running import RoundRequest, draw_round, record_result
from ratings.leaderboards.services.tiers import set_tiers, suggested_tiers
from ratings.seasons.services.seasons import FRESH, KEPT, start_season
from ratings.settings.services import DRAW_PROBABILITY, configure
from ratings.snapshots.services.current import ratings_of

# For the first discipline of each league: what each of its seasons keeps.
KEEPS = {TABLE_TENNIS: [KEPT, 0.75, 0.75], GAME_NIGHT: [KEPT, FRESH]}
PRESENT = 11
COURTS = 4


def make_draws_rare(leagues: dict[str, League]) -> None:
    """Make draws rare in table tennis. At 0, a visitor who tried one would be refused."""
    for discipline in leagues[TABLE_TENNIS].disciplines.all():
        configure(discipline, {DRAW_PROBABILITY: 0.001})


def add_seasons_and_tiers(leagues: dict[str, League]) -> None:
    today = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
    for slug, keeps in KEEPS.items():
        discipline = leagues[slug].disciplines.all()[0]
        for before, keep in enumerate(keeps):
            starts_at = today - timedelta(weeks=WEEKS - before * WEEKS // len(keeps))
            start_season(discipline, name=f"Season {before + 1}", starts_at=starts_at, keep=keep)
        ratings = ratings_of(discipline)
        set_tiers(discipline, ratings.ranking, suggested_tiers(ratings.board(ratings.ranking)))


def hold_club_night(leagues: dict[str, League], rng: random.Random) -> None:
    """Start a club night, and leave it in its second round."""
    singles = leagues[TABLE_TENNIS].disciplines.all()[0]
    names = rng.sample(PADDLERS, PRESENT)
    generator = np.random.default_rng(rng.getrandbits(32))
    for after, finished in enumerate([COURTS, 1]):
        courts = draw_round(singles, RoundRequest(after, names, "Singles", COURTS), generator)
        for court in courts[:finished]:
            scores = rng.sample([11, rng.randint(5, 9)], 2)
            record_result(singles, court, [(None, score) for score in scores])
