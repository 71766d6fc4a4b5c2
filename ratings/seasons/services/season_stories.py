"""Working out each season's story by the settings that it is judged by, and caching it."""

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
from ratings.seasons.rules.season_rules import SeasonRules
from ratings.seasons.rules.stories import Story, tell_stories
from ratings.seasons.services.season_rules import rules_in_force, rules_on_offer
from ratings.snapshots.rules.packing import unpack_entries
from ratings.snapshots.rules.replay import Past, replay
from ratings.snapshots.services.careers import every_career
from ratings.snapshots.services.current import Ratings
from ratings.snapshots.services.history import load_past, starting_ratings
from ratings.systems import Start, System, TrueSkill, days

SECONDS_CACHED = 24 * 60 * 60


def current_rules(ratings: Ratings) -> SeasonRules:
    """Those of the season under way, with the systems that the stored ratings were made by."""
    as_rated = replace(
        ratings.settings,
        systems=ratings.systems,
        ranking=ratings.ranking.key,
        forecasting=ratings.forecasting.key,
    )
    return rules_in_force(as_rated)


def current_story(ratings: Ratings, season: Season) -> Story:
    bounds, rules = [days(season.starts_at), inf], current_rules(ratings)
    key = _cache_key(ratings, ratings.table.revision, bounds, rules)
    return cached(
        Story, key, SECONDS_CACHED, lambda: tell_stories(every_career(ratings), bounds, rules)[0]
    )


def finished_stories(ratings: Ratings, seasons: Sequence[Season]) -> list[Story]:
    """The story of the play before each season. A newest result changes none of them."""
    facts = [(s.pk, s.starts_at, s.keep, s.settings_before) for s in seasons]
    key = _cache_key(ratings, facts, list(ratings.settings.systems))
    return cached(list[Story], key, SECONDS_CACHED, lambda: list(_tell_finished(ratings, seasons)))


def _cache_key(ratings: Ratings, *facts: object) -> str:
    described = repr((ratings.discipline.pk, ratings.table.token, *facts))
    return f"stories:{sha256(described.encode()).hexdigest()}"


def _tell_finished(ratings: Ratings, seasons: Sequence[Season]) -> Iterator[Story]:
    """Seasons that ended with today's settings read the stored curves. Others are replayed."""
    discipline = ratings.discipline
    past = cache(partial(load_past, discipline, HistoryPoint(seasons[-1].starts_at, 0)))
    starts_in_force = starting_ratings(discipline.starting_ratings)

    def ending(season: Season) -> tuple[SeasonRules, dict[int, Start]]:
        rules = rules_on_offer(season.rules_before, ratings.settings)
        return rules, starting_ratings(season.starts_before)

    bounds = [-inf]
    for (rules, starts), alike in groupby(seasons, ending):
        bounds = [bounds[-1], *(days(season.starts_at) for season in alike)]
        is_as_stored = starts == starts_in_force and not ratings.is_stale
        if is_as_stored and rules.systems.items() <= ratings.systems.items():
            careers: Iterable[tuple[int, Career]] = every_career(ratings)
        else:
            careers = _replayed(past(), bounds[-1], rules, starts)
        yield from tell_stories(careers, bounds, rules)


def _replayed(
    past: Past, end: float, rules: SeasonRules, starts: Mapping[int, Start]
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
    for player_id, _, curve in replay(past._replace(timeline=timeline), systems).records():
        yield player_id, Career(unpack_entries(curve))


def _allowing_draws(system: System) -> System:
    """A correction may have put a draw into a season whose settings ruled them out."""
    if isinstance(system, TrueSkill) and not system.draw_probability:
        return replace(system, draw_probability=TrueSkill().draw_probability)
    return system
