"""A stored league of any size, with made-up singles results. It needs `benchmarks.site`."""

from datetime import UTC, datetime, timedelta

import numpy as np
from django.db import connection, transaction

from core.bulk import insert_rows, reserve_ids
from leagues.models import Discipline, Match, Participation, Player
from leagues.rules.names import likeness_key, name_key
from leagues.services.bulk_matches import PARTICIPATION_FIELDS
from leagues.services.editing import edit_league
from leagues.services.leagues import create_league
from ratings.seasons.services.seasons import start_season

FIRST_DAY, SPAN = datetime(2020, 1, 1, tzinfo=UTC), timedelta(days=5 * 365)
MATCHES_AT_ONCE = 20_000


def made_up_league(slug: str, matches: int, players: int, seasons: int = 0) -> Discipline:
    """As in a real league, some play many times as often as others. A long replay is left due."""
    generator = np.random.default_rng(0)
    discipline = create_league(slug, slug.capitalize()).disciplines.get()
    ids = _add_players(discipline, players)
    skill, keenness = generator.normal(size=players), generator.lognormal(0, 0.7, players)
    first, second = generator.choice(players, (2, matches), p=keenness / keenness.sum())
    second = np.where(first == second, (second + 1) % players, second)
    first_wins = generator.logistic(skill[first] - skill[second]) > 0
    columns = ids[first], ids[second], first_wins, generator.integers(10, size=matches)
    results = np.column_stack([np.arange(matches), *columns])
    for start in range(0, matches, MATCHES_AT_ONCE):
        _add_matches(discipline, results[start : start + MATCHES_AT_ONCE].tolist(), SPAN / matches)
    if connection.vendor == "postgresql":
        # As autovacuum would within a minute, which .ci/with-stack turns off.
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")
    with edit_league(discipline.league) as edit:
        edit.touch_history(discipline)
        for number in range(seasons):
            name, day = f"Season {number + 1}", FIRST_DAY + SPAN * number / seasons
            start_season(discipline, name=name, starts_at=day, confirmed=True)
    return discipline


@transaction.atomic
def _add_players(discipline: Discipline, count: int) -> np.ndarray:
    ids = reserve_ids(Player, count)
    names = {pk: f"Player {number}" for number, pk in enumerate(ids)}
    rows = ((pk, name, name_key(name), likeness_key(name)) for pk, name in names.items())
    insert_rows(Player, ["id", "name", "key", "likeness"], rows, league=discipline.league)
    return np.array(ids)


@transaction.atomic
def _add_matches(discipline: Discipline, results: list[list[int]], gap: timedelta) -> None:
    matches, participations = [], []
    for pk, (number, *pair, first_wins, losing_score) in zip(
        reserve_ids(Match, len(results)), results, strict=True
    ):
        matches.append((pk, FIRST_DAY + number * gap))
        for side, player_id in enumerate(pair):
            place, score = (1, 11) if side != first_wins else (2, losing_score)
            participations.append((pk, side, place, score, player_id, 1.0))
    insert_rows(Match, ["id", "played_at"], matches, discipline=discipline)
    insert_rows(Participation, PARTICIPATION_FIELDS, participations)
