"""Computing and caching each season's summary, by the settings that it is judged by."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from hashlib import sha256
from itertools import groupby, pairwise
from math import inf

from core.cache import cached
from ratings.models import Season
from ratings.seasons.rules.settings import SeasonSettings
from ratings.seasons.rules.summaries import SeasonSummary, summarise_season
from ratings.seasons.services.final_settings import settings_in_force, with_offered_systems
from ratings.snapshots.rules.curves import CurveSet, draw_curves
from ratings.snapshots.rules.replay import PackedHistory
from ratings.snapshots.services.current import Ratings
from ratings.snapshots.services.curves import curves_of
from ratings.snapshots.services.history import read_history, starting_ratings
from ratings.snapshots.services.stored_history import stored_history
from ratings.systems import Predictor, Start, TrueSkill, days

SECONDS_CACHED = 24 * 60 * 60


def current_settings(ratings: Ratings) -> SeasonSettings:
    """Return the settings of the season under way, with the stored ratings' own systems."""
    as_rated = replace(
        ratings.settings,
        predictors=ratings.predictors,
        ranking=ratings.ranking.key,
        forecasting=ratings.forecasting.key,
    )
    return settings_in_force(as_rated)


def current_summary(ratings: Ratings, season: Season) -> SeasonSummary:
    start, rules = days(season.starts_at), current_settings(ratings)

    def summarise() -> SeasonSummary:
        curves = [curves_of(ratings, each) for each in (ratings.ranking, ratings.forecasting)]
        return _summary(curves, start, inf, rules)

    key = _cache_key(ratings, ratings.table.revision, start, rules)
    return cached(SeasonSummary, key, SECONDS_CACHED, summarise)


def finished_summaries(ratings: Ratings, seasons: Sequence[Season]) -> list[SeasonSummary]:
    """Summarise the play before each season. A newest result changes none of these."""
    facts = [(s.pk, s.starts_at, s.keep, s.settings_before) for s in seasons]
    key = _cache_key(ratings, facts, list(ratings.settings.predictors))
    return cached(
        list[SeasonSummary],
        key,
        SECONDS_CACHED,
        lambda: list(_summarise_finished(ratings, seasons)),
    )


def _cache_key(ratings: Ratings, *facts: object) -> str:
    described = repr((ratings.discipline.pk, ratings.table.token, *facts))
    return f"summaries:{sha256(described.encode()).hexdigest()}"


def _summary(
    curves: Sequence[CurveSet], start: float, stop: float, rules: SeasonSettings
) -> SeasonSummary:
    ranked, forecast = (each.between(start, stop) for each in curves)
    return summarise_season(ranked, forecast, rules)


def _summarise_finished(ratings: Ratings, seasons: Sequence[Season]) -> Iterator[SeasonSummary]:
    """Summarise from today's curves, or from a replay where the settings have changed since."""
    discipline, is_stale = ratings.discipline, ratings.is_stale
    past = cache(
        partial(read_history, discipline) if is_stale else partial(stored_history, ratings.snapshot)
    )
    starts_in_force = starting_ratings(discipline.starting_ratings)

    def ending(season: Season) -> tuple[SeasonSettings, dict[int, Start]]:
        rules = with_offered_systems(season.final_settings_before, ratings.settings)
        return rules, starting_ratings(season.starts_before)

    bounds = [-inf]
    for (rules, starts), alike in groupby(seasons, ending):
        bounds = [bounds[-1], *(days(season.starts_at) for season in alike)]
        is_as_stored = starts == starts_in_force and not is_stale
        curves = [
            curves_of(ratings, predictor)
            if is_as_stored and predictor in ratings.predictors.values()
            else _replayed(past(), bounds[-1], predictor, starts)
            for predictor in (rules.ranking_system, rules.forecaster)
        ]
        yield from (_summary(curves, start, stop, rules) for start, stop in pairwise(bounds))


def _replayed(
    past: PackedHistory, end: float, predictor: Predictor, starts: Mapping[int, Start]
) -> CurveSet:
    past = replace(past.before(end), starts=starts)
    # A correction may have put a draw in a season that ruled them out.
    forbids_draws = isinstance(predictor, TrueSkill) and not predictor.draw_probability
    if forbids_draws and any(stretch.history.has_draw for stretch in past.stretches()):
        predictor = predictor.changed({"draw_probability": TrueSkill().draw_probability})
    return CurveSet([draw_curves(past, predictor)])
