"""Ratings are derived, and their settings change only through services, so all is read-only."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from core.admin import ReadOnlyAdmin
from ratings.models import (
    ClubNight,
    PlayerRating,
    RatingSettings,
    RatingSnapshot,
    Season,
    SeasonStartingRating,
    Tier,
)
from ratings.settings.services import build_systems
from ratings.snapshots.rules.packing import ROW, unpack_rows


class OfADisciplineAdmin(ReadOnlyAdmin):
    list_filter = ["discipline__league"]
    list_select_related = ["discipline__league"]
    search_fields = ["discipline__league__name", "discipline__name"]


@admin.register(RatingSettings)
class RatingSettingsAdmin(OfADisciplineAdmin):
    list_display = ["discipline", "discipline__league", "ranking", "forecasting"]


@admin.register(Season)
class SeasonAdmin(OfADisciplineAdmin):
    list_display = ["name", "discipline", "discipline__league", "starts_at", "keep"]
    readonly_fields = ["settings_before"]


@admin.register(SeasonStartingRating)
class SeasonStartingRatingAdmin(ReadOnlyAdmin):
    list_display = ["player", "season", "elo", "mu", "sigma"]
    list_filter = ["season__discipline__league"]
    list_select_related = ["player", "season"]
    search_fields = ["player__name", "season__name"]


@admin.register(Tier)
class TierAdmin(OfADisciplineAdmin):
    list_display = ["name", "discipline", "discipline__league", "system", "floor"]


@admin.register(ClubNight)
class ClubNightAdmin(OfADisciplineAdmin):
    list_display = ["__str__", "discipline", "discipline__league", "shape", "ends_at"]


@admin.register(RatingSnapshot)
class EditionAdmin(OfADisciplineAdmin):
    list_display = ["discipline", "discipline__league", "stage", "is_stale", "reaches_match"]
    # Stale ratings may reach only to the year 1, which not every time zone can show.
    exclude = ["reaches_time"]


@admin.register(PlayerRating)
class PlayerRecordAdmin(ReadOnlyAdmin):
    list_display = ["player", "discipline", "ratings"]
    fields = ["player", "discipline", "ratings"]
    list_filter = ["edition__discipline__league"]
    search_fields = ["player__name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[PlayerRating]:
        records = super().get_queryset(request).filter(edition__stage=RatingSnapshot.Stage.CURRENT)
        return records.select_related("player", "edition__discipline__league").defer("curve")

    @admin.display(description="Discipline")
    def discipline(self, record: PlayerRating) -> str:
        return f"{record.edition.discipline.league}: {record.edition.discipline}"

    @admin.display(description="Ratings after their last match")
    def ratings(self, record: PlayerRating) -> str:
        rows = unpack_rows([record.row])
        return ", ".join(
            f"{system.label} {system.shown(rows[:, ROW[key]]).rating[0]:.2f}"
            for key, system in build_systems(record.edition.parameters).items()
        )
