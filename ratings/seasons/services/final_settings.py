"""Keeping the settings and starting ratings that each season ended with.

They are stored with the season that follows, so they belong to that moment whatever is added or
removed before it, and the play before a discipline's first season has them too.
"""

from collections.abc import Mapping
from dataclasses import replace

from core.bulk import insert_rows
from core.serialisation import dump
from leagues.models import Player
from ratings.models import Season, SeasonStartingRating
from ratings.seasons.rules.settings import SeasonSettings
from ratings.settings.services import FALLBACK_SYSTEM, Settings, settings_of
from ratings.snapshots.services.history import starting_ratings
from ratings.systems import Start


def settings_in_force(settings: Settings) -> SeasonSettings:
    return SeasonSettings(
        settings.ranking,
        settings.forecasting,
        settings.least_matches,
        {key: system.values() for key, system in settings.systems.items()},
    )


def with_offered_systems(rules: SeasonSettings, settings: Settings) -> SeasonSettings:
    """Replace a system that is now switched off with the fallback."""
    ranking, forecasting = (
        key if key in settings.predictors else FALLBACK_SYSTEM
        for key in (rules.ranking, rules.forecasting)
    )
    return replace(rules, ranking=ranking, forecasting=forecasting)


def record_final_settings(season: Season) -> None:
    """Store what the play before this season ended with. Call it inside an edit.

    A season that is put into a finished one leaves both parts with what that one had.
    """
    discipline = season.discipline
    if following := discipline.seasons.filter(starts_at__gt=season.starts_at).first():
        store_final_settings(
            season, following.final_settings_before, starting_ratings(following.starts_before)
        )
    else:
        rules = settings_in_force(settings_of(discipline))
        store_final_settings(season, rules, starting_ratings(discipline.starting_ratings))


def store_final_settings(
    season: Season, rules: SeasonSettings, starts: Mapping[int, Start]
) -> None:
    season.settings_before = dump(rules)
    season.save(update_fields=["settings_before"])
    season.starts_before.all().delete()
    rows = [(player_id, *start) for player_id, start in starts.items()]
    insert_rows(SeasonStartingRating, ["player_id", *Start._fields], rows, season=season)


def merge_starts(keep: Player, drop: Player) -> None:
    """Give `keep` the season starting ratings of `drop`, where it has none."""
    own = keep.season_starts.values("season")
    drop.season_starts.exclude(season__in=own).update(player=keep)
