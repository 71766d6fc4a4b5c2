"""The checks on a tournament's settings, however they arrive."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Count
from django.utils import timezone

from core.errors import Refusal
from core.rows import validate
from leagues.rules.names import is_storable, name_key, tidy_name
from leagues.rules.results import EARLIEST_MATCH
from tournaments.models import Tournament
from tournaments.models.fixtures import MAX_COURT_LENGTH
from tournaments.models.tournaments import MAX_WEIGHT

MAX_COURTS = 500
PLANNING_HORIZON = timedelta(days=10 * 365)


def apply_settings(tournament: Tournament, settings: Mapping[str, Any]) -> dict[str, Any]:
    """Set and check these fields without saving, and return the old values of those that differ."""
    values = dict(settings)
    if "name" in values:
        values["name"] = tidy_name(values["name"])
    if "courts" in values:
        values["courts"] = _courts(values["courts"])
    before = {name: getattr(tournament, name) for name in values}
    before = {name: old for name, old in before.items() if old != values[name]}
    for name in before:
        setattr(tournament, name, values[name])
    if "discipline" in before:
        _check_discipline(tournament, before["discipline"].is_simulated)
    if not is_storable(tournament.description) or len(tournament.description) > 2000:
        message = "A description is plain text of at most 2,000 characters."
        raise Refusal(message, field="description")
    if not 0 < tournament.weight <= MAX_WEIGHT:
        raise Refusal(f"The weight must be above 0 and at most {MAX_WEIGHT}.", field="weight")
    check_start_time(tournament.starts_at)
    validate(tournament)
    if "team_size" in before and tournament.pk:
        _check_team_size(tournament)
    return before


def check_start_time(starts_at: datetime | None) -> None:
    if starts_at and not EARLIEST_MATCH <= starts_at <= timezone.now() + PLANNING_HORIZON:
        raise Refusal("That date is too far from today.", field="starts_at")


def court_name(typed: str, field: str = "court") -> str:
    name = tidy_name(typed, field=field)
    if len(name) > MAX_COURT_LENGTH:
        raise Refusal(f"A court's name has at most {MAX_COURT_LENGTH} characters.", field=field)
    return name


def _courts(typed: Sequence[str]) -> list[str]:
    if len(typed) > MAX_COURTS:
        raise Refusal(f"A tournament has at most {MAX_COURTS} courts.", field="courts")
    names = [court_name(name, "courts") for name in typed if name.strip()]
    if len(set(map(name_key, names))) < len(names):
        raise Refusal("Name each court once.", field="courts")
    return names


def _check_discipline(tournament: Tournament, simulated: bool) -> None:
    discipline = tournament.discipline
    if discipline.league_id != tournament.league_id or discipline.is_simulated != simulated:
        raise Refusal(f"This tournament cannot move to {discipline}.", field="discipline")


def _check_team_size(tournament: Tournament) -> None:
    sizes = tournament.entrants.filter(members__is_playing=True).annotate(size=Count("members"))
    if entrant := sizes.filter(size__gt=tournament.team_size).first():
        raise Refusal(f"{entrant} has more players than that.", field="team_size")
