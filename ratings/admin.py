"""Ratings are derived, and their settings change only through services, so all is read-only."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext_lazy as _

from core.admin import ReadOnlyAdmin
from core.wording import comma_list
from leagues.models import League
from ratings.models import (
    ClubNight,
    PlayerRating,
    RatingSettings,
    RatingSnapshot,
    Season,
    SeasonStartingRating,
    Tier,
)
from ratings.snapshots.rules.packing import ROW, unpack_rows
from ratings.systems import System, build_predictors


class DisciplineRowAdmin(ReadOnlyAdmin):
    list_filter = ["discipline__league"]
    list_select_related = ["discipline__league"]
    search_fields = ["discipline__league__name", "discipline__name"]

    @admin.display(description=_("League"), ordering="discipline__league")
    def league(self, row: Any) -> League:
        return row.discipline.league


@admin.register(RatingSettings)
class RatingSettingsAdmin(DisciplineRowAdmin):
    list_display = ["discipline", "league", "ranking", "forecasting"]


@admin.register(Season)
class SeasonAdmin(DisciplineRowAdmin):
    list_display = ["name", "discipline", "league", "starts_at", "keep"]
    readonly_fields = ["settings_before"]


@admin.register(SeasonStartingRating)
class SeasonStartingRatingAdmin(ReadOnlyAdmin):
    list_display = ["player", "season", "elo", "mu", "sigma"]
    list_filter = ["season__discipline__league"]
    list_select_related = ["player", "season"]
    search_fields = ["player__name", "season__name"]


@admin.register(Tier)
class TierAdmin(DisciplineRowAdmin):
    list_display = ["name", "discipline", "league", "system", "floor"]


@admin.register(ClubNight)
class ClubNightAdmin(DisciplineRowAdmin):
    list_display = ["__str__", "discipline", "league", "shape", "ends_at"]


@admin.register(RatingSnapshot)
class RatingSnapshotAdmin(DisciplineRowAdmin):
    list_display = ["discipline", "league", "stage", "is_stale", "reaches_match"]
    # Stale ratings may reach only to the year 1, which not every time zone can show.
    exclude = ["reaches_time"]


@admin.register(PlayerRating)
class PlayerRatingAdmin(ReadOnlyAdmin):
    list_display = ["player", "discipline", "ratings"]
    fields = ["player", "discipline", "ratings"]
    list_filter = ["snapshot__discipline__league"]
    search_fields = ["player__name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[PlayerRating]:
        ratings = super().get_queryset(request).filter(snapshot__stage=RatingSnapshot.Stage.CURRENT)
        return ratings.select_related("player", "snapshot__discipline__league").defer(
            "snapshot__starts"
        )

    @admin.display(description=_("Discipline"))
    def discipline(self, rating: PlayerRating) -> str:
        return f"{rating.snapshot.discipline.league}: {rating.snapshot.discipline}"

    @admin.display(description=_("Ratings after their last match"))
    def ratings(self, rating: PlayerRating) -> str:
        rows = unpack_rows([rating.row])
        return comma_list(
            f"{system.label} {floatformat(system.shown(rows[:, ROW[key]]).rating[0], 2)}"
            for key, system in build_predictors(rating.snapshot.parameters).items()
            if isinstance(system, System)
        )
