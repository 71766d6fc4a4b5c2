"""Who owns an entry, and who may score or report a fixture."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from core.errors import Refusal
from leagues.models import Role
from leagues.services.matches import check_origin
from tournaments.formats.progress import FixtureState
from tournaments.models import Entrant, Fixture, Tournament

# The least role that enters, clears and accepts results, on pages and through the API.
SCORING_ROLE = Role.SCORER


@dataclass(frozen=True)
class FixtureRights:
    """What one person may do about a fixture's result."""

    # The entrant in the fixture that they play for.
    side: Entrant | None
    may_score: bool
    # Whether the fixture is open to reports from its players, whoever is asking.
    takes_reports: bool

    @property
    def may_report(self) -> bool:
        return self.side is not None and self.takes_reports


def may_score(tournament: Tournament, role: Role | None) -> bool:
    """Say whether this role enters results here. Nobody does where they are simulated."""
    return role is not None and role >= SCORING_ROLE and not tournament.discipline.is_simulated


def takes_reports(fixture: Fixture) -> bool:
    """Say whether a fixture's players may report its result now."""
    return fixture.tournament.players_report and fixture.state == FixtureState.READY


def fixture_rights(fixture: Fixture, user: User | None, role: Role | None) -> FixtureRights:
    return FixtureRights(
        side=side_of(fixture, user),
        may_score=may_score(fixture.tournament, role),
        takes_reports=takes_reports(fixture),
    )


def reporting_side(fixture: Fixture, user: User) -> Entrant:
    """Return the side that this account reports or answers for, or refuse."""
    check_origin(fixture.tournament.discipline)
    if not fixture.tournament.players_report:
        raise Refusal(_("In this tournament, results are given to the desk."))
    if (side := side_of(fixture, user)) is None:
        raise Refusal(_("Only those who play in a match can report it."))
    return side


def side_of(fixture: Fixture, user: User | None) -> Entrant | None:
    """Find the entrant in this fixture that the account plays for."""
    entrant = entrant_of(fixture.tournament, user) if user else None
    return entrant if entrant and entrant.number in fixture.sides else None


def entrant_of(tournament: Tournament, user: User) -> Entrant | None:
    """Find the entrant that this account plays for."""
    playing = tournament.entrants.filter(members__player__user=user, members__is_playing=True)
    return playing.with_players().first()


def entrants_tied_to(
    tournament: Tournament, user: User | None, signed_up_ids: Collection[int]
) -> QuerySet[Entrant]:
    """Select the few entrants among whom a person's `owned_entrants` are."""
    tied = Q(pk__in=signed_up_ids)
    if user:
        playing = tournament.members.filter(player__user=user).values("entrant")
        tied |= Q(signed_up_by=user) | Q(pk__in=playing)
    return tournament.entrants.with_players().filter(tied)


def owned_entrants(
    entrants: Iterable[Entrant], user: User | None, signed_up_ids: Collection[int]
) -> list[Entrant]:
    """List the entrant that a person plays for, and then the others that they signed up.

    `signed_up_ids` are the entrants signed up from their browser, with or without an account.
    """
    if not (user or signed_up_ids):
        return []
    playing, others = [], []
    for entrant in entrants:
        if user and any(member.player.user_id == user.pk for member in entrant.playing):
            playing.append(entrant)
        elif entrant.pk in signed_up_ids or (user and entrant.signed_up_by_id == user.pk):
            others.append(entrant)
    return playing + others


def personal_entrant(owned: Sequence[Entrant], user: User | None) -> Entrant | None:
    """Pick the owned entrant that a person plays for. A visitor is taken for their only one."""
    if user:
        return next((e for e in owned if any(p.user_id == user.pk for p in e.players)), None)
    return owned[0] if len(owned) == 1 else None
