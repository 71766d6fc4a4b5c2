"""Making, withdrawing and renewing the links by which people join a league."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.translation import gettext as _

from core.errors import Refusal
from leagues.activity import LeagueActivity
from leagues.models import Invitation, League, Role
from leagues.models.leagues import InvitationQuerySet, random_token
from leagues.services.editing import Edit, edit_league

VALID_FOR = timedelta(weeks=1)
MOST_INVITATIONS = 50


def invite(league: League, role: Role, actor: User) -> Invitation:
    """Give the league's one link for players, or make a link for one scorer or organiser."""
    with edit_league(league, actor) as edit:
        league.invitations.exclude(pk__in=league.invitations.working()).delete()
        if role == Role.PLAYER and (shared := league.invitations.filter(role=role).first()):
            return shared
        if league.invitations.count() >= MOST_INVITATIONS:
            raise Refusal(
                _("A league can have %(most)s links. Withdraw one first.")
                % {"most": MOST_INVITATIONS}
            )
        edit.log(LeagueActivity.INVITATION_MADE, after={"role": role})
        expires_at = None if role == Role.PLAYER else timezone.now() + VALID_FOR
        return league.invitations.create(role=role, expires_at=expires_at)


def withdraw_invitation(invitation: Invitation, actor: User) -> None:
    with edit_league(invitation.league, actor) as edit:
        edit.log(LeagueActivity.INVITATION_WITHDRAWN, before={"role": invitation.role})
        invitation.delete()


def is_working(token: str) -> bool:
    return Invitation.objects.working().filter(token=token).exists()


def links_to_renew(league: League, old: Role, new: Role | None) -> InvitationQuerySet:
    """Find the links that someone must not keep on going from one role to another, or to none.

    An organiser has seen them all. Anyone else may have the link that they came in by.
    """
    links = league.invitations.working()
    if old == Role.ORGANISER and new != old:
        return links
    return links.filter(role__gt=new or 0, role__lte=old)


def renew_links(edit: Edit, old: Role, new: Role | None) -> int:
    """Give each of the `links_to_renew` a new address, and say how many there were."""
    links = list(links_to_renew(edit.league, old, new))
    for link in links:
        link.token = random_token()
        link.save(update_fields=["token"])
    if links:
        edit.log(LeagueActivity.INVITATIONS_RENEWED, after={"count": len(links)})
    return len(links)
