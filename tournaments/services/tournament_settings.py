"""The checks on a tournament's settings, however they arrive."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Count
from django.utils import timezone

from core.errors import Refusal
from core.messages import gettext as _
from core.rows import validate
from leagues.rules.names import is_storable, name_key, tidy_name
from leagues.rules.results import EARLIEST_MATCH
from tournaments.models import Tournament
from tournaments.models.fixtures import MAX_COURT_LENGTH
from tournaments.models.tournaments import MAX_DESCRIPTION_LENGTH, MAX_WEIGHT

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
    description = tournament.description
    if not is_storable(description) or len(description) > MAX_DESCRIPTION_LENGTH:
        message = _("A description is plain text of at most %(limit)s characters.")
        raise Refusal(message % {"limit": MAX_DESCRIPTION_LENGTH}, field="description")
    if not 0 < tournament.weight <= MAX_WEIGHT:
        raise Refusal(
            _("The weight must be above 0 and at most %(limit)s.") % {"limit": MAX_WEIGHT},
            field="weight",
        )
    check_start_time(tournament.starts_at)
    validate(tournament)
    if "team_size" in before and tournament.pk:
        _check_team_size(tournament)
    return before


def check_start_time(starts_at: datetime | None) -> None:
    if starts_at and not EARLIEST_MATCH <= starts_at <= timezone.now() + PLANNING_HORIZON:
        raise Refusal(_("That date is too far from today."), field="starts_at")


def court_name(typed: str, field: str = "court") -> str:
    name = tidy_name(typed, field=field)
    if len(name) > MAX_COURT_LENGTH:
        raise Refusal(
            _("A court's name has at most %(limit)s characters.") % {"limit": MAX_COURT_LENGTH},
            field=field,
        )
    return name


def _courts(typed: Sequence[str]) -> list[str]:
    if len(typed) > MAX_COURTS:
        raise Refusal(
            _("A tournament has at most %(limit)s courts.") % {"limit": MAX_COURTS}, field="courts"
        )
    names = [court_name(name, "courts") for name in typed if name.strip()]
    if len(set(map(name_key, names))) < len(names):
        raise Refusal(_("Name each court once."), field="courts")
    return names


def _check_discipline(tournament: Tournament, simulated: bool) -> None:
    discipline = tournament.discipline
    if discipline.league_id != tournament.league_id or discipline.is_simulated != simulated:
        raise Refusal(
            _("This tournament cannot move to %(discipline)s.") % {"discipline": discipline},
            field="discipline",
        )


def _check_team_size(tournament: Tournament) -> None:
    sizes = tournament.entrants.filter(members__is_playing=True).annotate(size=Count("members"))
    if entrant := sizes.filter(size__gt=tournament.team_size).first():
        raise Refusal(
            _("%(entrant)s has more players than that.") % {"entrant": entrant}, field="team_size"
        )
