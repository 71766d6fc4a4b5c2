"""Starting, changing and removing seasons."""

from collections.abc import Iterable
from copy import copy
from datetime import datetime
from typing import Any

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from core.errors import NeedsConfirmation, Refusal
from core.rows import refresh
from leagues.models import Discipline
from leagues.rules.names import tidy_name
from leagues.rules.results import EARLIEST_MATCH
from leagues.services.editing import edit_league
from ratings.activity import RatingActivity
from ratings.lab.rules.timeline import SeasonStart
from ratings.models import Season
from ratings.seasons.rules.season_rules import rated_anew
from ratings.seasons.services.season_rules import record_ending
from ratings.systems import days

MOST_SEASONS = 200
KEPT, SOFTENED, FRESH = 1.0, 0.5, 0.0


def start_season(
    discipline: Discipline,
    actor: User | None = None,
    *,
    name: str,
    starts_at: datetime,
    keep: float = KEPT,
    confirmed: bool = False,
) -> Season:
    season = Season(discipline=discipline, name=tidy_name(name), starts_at=starts_at, keep=keep)
    with edit_league(discipline.league, actor) as edit:
        if discipline.seasons.count() >= MOST_SEASONS:
            raise Refusal(f"There can be at most {MOST_SEASONS} seasons.")
        _check(season)
        if not confirmed:
            _ask_about_finished_seasons(season)
        season.save()
        record_ending(season)
        edit.log(RatingActivity.SEASON_STARTED, after=_for_the_log(season))
        edit.touch_history(discipline)
    return season


def update_season(
    season: Season,
    actor: User | None = None,
    *,
    name: str,
    starts_at: datetime,
    keep: float,
    confirmed: bool = False,
) -> None:
    with edit_league(season.league, actor) as edit:
        old = Season.objects.get(pk=season.pk)
        new = copy(old)
        new.name, new.starts_at, new.keep = tidy_name(name), starts_at, keep
        _check(new)
        if not confirmed:
            _ask_about_finished_seasons(new)
        new.save()
        passed = _others(new).filter(starts_at__range=sorted([old.starts_at, starts_at]))
        if passed.exists():
            record_ending(new)
        if (new.name, starts_at, keep) != (old.name, old.starts_at, old.keep):
            edit.log(
                RatingActivity.SEASON_CHANGED, before=_for_the_log(old), after=_for_the_log(new)
            )
        if (starts_at, keep) != (old.starts_at, old.keep):
            edit.touch_history(season.discipline)


def remove_season(season: Season, actor: User | None = None, *, confirmed: bool = False) -> None:
    """Its matches stay, and belong to the season before."""
    with edit_league(season.league, actor) as edit:
        refresh(season)
        if not confirmed:
            raise NeedsConfirmation(
                f"{season} will be removed. Its matches stay, and are rated as if it had never "
                "started.",
                details=_finished_seasons_rated_anew(season.discipline, _others(season)),
            )
        edit.log(RatingActivity.SEASON_REMOVED, before=_for_the_log(season))
        season.delete()
        edit.touch_history(season.discipline)


def _check(season: Season) -> None:
    # Ratings follow from stored facts alone, so they cannot wait for a day to come.
    if season.starts_at > timezone.now():
        raise Refusal("Start a season on its first day, or afterwards.", field="starts_at")
    if season.starts_at < EARLIEST_MATCH:
        raise Refusal(f"A season cannot start before {EARLIEST_MATCH.year}.", field="starts_at")
    if not FRESH <= season.keep <= KEPT:
        raise Refusal("The share that is kept must be from 0% to 100%.", field="keep")
    if twin := _others(season).filter(starts_at=season.starts_at).first():
        raise Refusal(f"{twin} already starts then.", field="starts_at")


def _others(season: Season) -> QuerySet[Season]:
    return season.discipline.seasons.exclude(pk=season.pk)


def _ask_about_finished_seasons(season: Season) -> None:
    if details := _finished_seasons_rated_anew(season.discipline, [*_others(season), season]):
        raise NeedsConfirmation("This changes seasons that have finished.", details=details)


def _finished_seasons_rated_anew(discipline: Discipline, proposed: Iterable[Season]) -> list[str]:
    stored = discipline.seasons.in_bulk()
    old, new = (
        {each.pk: SeasonStart(days(each.starts_at), each.keep) for each in seasons}
        for seasons in (stored.values(), proposed)
    )
    return [
        f"{stored[pk]} is rated anew, and its champion may change." for pk in rated_anew(old, new)
    ]


def _for_the_log(season: Season) -> dict[str, Any]:
    start = timezone.localtime(season.starts_at, season.league.tzinfo)
    return {"season": season.name, "first day": f"{start:%Y-%m-%d}", "kept": f"{season.keep:.0%}"}
