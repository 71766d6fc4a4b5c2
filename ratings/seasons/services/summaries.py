"""Computing and caching each season's summary, by the settings that it is judged by."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from hashlib import sha256
from itertools import groupby
from math import inf

from core.cache import cached
from leagues.models import HistoryPoint
from ratings.leaderboards.rules.careers import Career
from ratings.models import Season
from ratings.seasons.rules.settings import SeasonSettings
from ratings.seasons.rules.summaries import SeasonSummary, summarise_seasons
from ratings.seasons.services.final_settings import settings_in_force, with_offered_systems
from ratings.snapshots.rules.packing import unpack_entries
from ratings.snapshots.rules.replay import LoadedHistory, replay
from ratings.snapshots.services.careers import every_career
from ratings.snapshots.services.current import Ratings
from ratings.snapshots.services.history import load_history, starting_ratings
from ratings.systems import Start, System, TrueSkill, days

SECONDS_CACHED = 24 * 60 * 60


def current_settings(ratings: Ratings) -> SeasonSettings:
    """Return the settings of the season under way, with the stored ratings' own systems."""
    as_rated = replace(
        ratings.settings,
        systems=ratings.systems,
        ranking=ratings.ranking.key,
        forecasting=ratings.forecasting.key,
    )
    return settings_in_force(as_rated)


def current_summary(ratings: Ratings, season: Season) -> SeasonSummary:
    bounds, rules = [days(season.starts_at), inf], current_settings(ratings)
    key = _cache_key(ratings, ratings.table.revision, bounds, rules)
    return cached(
        SeasonSummary,
        key,
        SECONDS_CACHED,
        lambda: summarise_seasons(every_career(ratings), bounds, rules)[0],
    )


def finished_summaries(ratings: Ratings, seasons: Sequence[Season]) -> list[SeasonSummary]:
    """Summarise the play before each season. A newest result changes none of these."""
    facts = [(s.pk, s.starts_at, s.keep, s.settings_before) for s in seasons]
    key = _cache_key(ratings, facts, list(ratings.settings.systems))
    return cached(
        list[SeasonSummary],
        key,
        SECONDS_CACHED,
        lambda: list(_summarise_finished(ratings, seasons)),
    )


def _cache_key(ratings: Ratings, *facts: object) -> str:
    described = repr((ratings.discipline.pk, ratings.table.token, *facts))
    return f"summaries:{sha256(described.encode()).hexdigest()}"


def _summarise_finished(ratings: Ratings, seasons: Sequence[Season]) -> Iterator[SeasonSummary]:
    """Summarise from the stored curves, or from a replay where the settings have changed since."""
    discipline = ratings.discipline
    past = cache(partial(load_history, discipline, HistoryPoint(seasons[-1].starts_at, 0)))
    starts_in_force = starting_ratings(discipline.starting_ratings)

    def ending(season: Season) -> tuple[SeasonSettings, dict[int, Start]]:
        rules = with_offered_systems(season.final_settings_before, ratings.settings)
        return rules, starting_ratings(season.starts_before)

    bounds = [-inf]
    for (rules, starts), alike in groupby(seasons, ending):
        bounds = [bounds[-1], *(days(season.starts_at) for season in alike)]
        is_as_stored = starts == starts_in_force and not ratings.is_stale
        if is_as_stored and rules.systems.items() <= ratings.systems.items():
            careers: Iterable[tuple[int, Career]] = every_career(ratings)
        else:
            careers = _replayed(past(), bounds[-1], rules, starts)
        yield from summarise_seasons(careers, bounds, rules)


def _replayed(
    past: LoadedHistory, end: float, rules: SeasonSettings, starts: Mapping[int, Start]
) -> Iterator[tuple[int, Career]]:
    history = past.timeline.history.between(0, past.timeline.count_before(end))
    timeline = past.timeline._replace(
        history=history,
        starts=[starts.get(player_id, Start()) for player_id in past.player_ids.tolist()],
    )
    systems = {
        key: _allowing_draws(system) if history.has_draw else system
        for key, system in rules.systems.items()
    }
    for player_id, _, curve in replay(past._replace(timeline=timeline), systems).packed_ratings():
        yield player_id, Career(unpack_entries(curve))


def _allowing_draws(system: System) -> System:
    """Allow draws again, since a correction may have put one in a season that ruled them out."""
    if isinstance(system, TrueSkill) and not system.draw_probability:
        return replace(system, draw_probability=TrueSkill().draw_probability)
    return system
