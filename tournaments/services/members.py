"""Who belongs to a league, and which player each account is."""

from django.contrib.auth.models import User

from core.errors import Refusal
from core.rows import refresh
from tournaments.models import Claim, Invitation, League, Membership, Player, Role
from tournaments.services.editing import editing


def invite(league: League, role: Role, actor: User) -> Invitation:
    with editing(league, actor) as edit:
        invitation, is_new = league.invitations.get_or_create(role=role)
        if is_new:
            edit.log("made an invitation link", after={"role": role.label})
    return invitation


def withdraw_invitation(invitation: Invitation, actor: User) -> None:
    with editing(invitation.league, actor) as edit:
        edit.log("withdrew an invitation link", before={"role": invitation.get_role_display()})
        invitation.delete()


def join(league: League, user: User, role: Role) -> None:
    """Someone who already has a higher role keeps it."""
    with editing(league, user) as edit:
        if not league.memberships.filter(user=user, role__gte=role).exists():
            league.memberships.update_or_create(user=user, defaults={"role": role})
            edit.log("joined the league", after={"role": role.label})


def change_role(membership: Membership, role: Role | None, actor: User) -> None:
    """No role at all removes the member."""
    league = membership.league
    with editing(league, actor) as edit:
        organisers = league.memberships.filter(role=Role.ORGANISER)
        if role != Role.ORGANISER and list(organisers) == [membership]:
            raise Refusal("A league needs an organiser. Make someone else one first.")
        before = {"account": membership.user.username, "role": membership.get_role_display()}
        if role is None:
            edit.log("removed a member", before=before)
            league.players.filter(user=membership.user).update(user=None)
            Claim.objects.filter(player__league=league, user=membership.user).delete()
            membership.delete()
        else:
            edit.log("changed a member's role", before=before, after=before | {"role": role.label})
            league.memberships.filter(pk=membership.pk).update(role=role)


def claim_player(player: Player, user: User) -> Claim:
    with editing(player.league, user):
        _check_unclaimed(player, user)
        Claim.objects.filter(player__league=player.league, user=user).delete()
        return player.claims.create(user=user)


def approve_claim(claim: Claim, actor: User) -> None:
    player, user = claim.player, claim.user
    with editing(player.league, actor) as edit:
        _check_unclaimed(player, user)
        player.user, player.batch = user, None
        player.save()
        player.claims.all().delete()
        player.league.memberships.get_or_create(user=user, defaults={"role": Role.PLAYER})
        edit.log("approved a claim to", player=player, after={"account": user.username})


def decline_claim(claim: Claim, actor: User) -> None:
    with editing(claim.player.league, actor) as edit:
        edit.log("declined a claim to", player=claim.player, before={"account": str(claim.user)})
        claim.delete()


def release_player(player: Player, actor: User) -> None:
    with editing(player.league, actor) as edit:
        edit.log("released a player", player=player, before={"account": str(player.user)})
        Player.objects.filter(pk=player.pk).update(user=None)


def _check_unclaimed(player: Player, user: User) -> None:
    refresh(player)
    if player.is_roster:
        raise Refusal(f"{player} is a roster of simulated battles, not a person.")
    if player.user_id:
        raise Refusal(f"{player} already belongs to an account.")
    if own := player.league.players.filter(user=user).first():
        raise Refusal(f"The account {user} is already {own} in this league.")
