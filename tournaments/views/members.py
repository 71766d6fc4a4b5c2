"""Invitations, roles, and accounts' claims to players."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.access import mark_invited
from accounts.authentication import account_of
from core.errors import Refusal
from core.paging import page_of
from tournaments.access import league_view, role_of, row_view
from tournaments.forms.leagues import RoleForm
from tournaments.models import Claim, Invitation, League, Membership, Player, Role
from tournaments.services import members

ROLE_DESCRIPTIONS = {
    Role.PLAYER: "See a private league, enter tournaments and report their own results there.",
    Role.SCORER: "Also record and correct any result.",
    Role.ORGANISER: "Also run tournaments, and change players, members and settings.",
}


@league_view(Role.ORGANISER)
def member_list(request: HttpRequest, league: League) -> HttpResponse:
    links = {invitation.role: invitation for invitation in league.invitations.all()}
    memberships = league.memberships.select_related("user").order_by("-role", "user__username")
    context = {
        "roles": [(role, ROLE_DESCRIPTIONS[role], links.get(role)) for role in Role],
        "page": page_of(request, memberships),
        "claims": Claim.objects.filter(player__league=league).select_related("player", "user"),
    }
    return render(request, "leagues/members.html", context)


@league_view(Role.ORGANISER)
@require_POST
def invite(request: HttpRequest, league: League) -> HttpResponse:
    members.invite(league, _posted_role(request), account_of(request))
    return redirect("members", league.slug)


@row_view(Invitation.objects.select_related("league"), Role.ORGANISER)
@require_POST
def withdraw_invitation(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    members.withdraw_invitation(invitation, account_of(request))
    messages.success(request, "That link no longer works.")
    return redirect("members", invitation.league.slug)


@row_view(Membership.objects.select_related("league", "user"), Role.ORGANISER)
@require_POST
def change_role(request: HttpRequest, membership: Membership) -> HttpResponse:
    role = None if "remove" in request.POST else _posted_role(request)
    members.change_role(membership, role, account_of(request))
    outcome = f"has the role of {role.label.lower()}" if role else "is no longer a member"
    messages.success(request, f"{membership.user} {outcome}.")
    if role_of(request.user, membership.league) != Role.ORGANISER:
        return redirect("home")
    return redirect("members", membership.league.slug)


def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = get_object_or_404(Invitation, token=token)
    if not request.user.is_authenticated:
        mark_invited(request)
    elif request.method == "POST":
        members.join(invitation.league, account_of(request), Role(invitation.role))
        messages.success(request, f"Welcome to {invitation.league}.")
        return redirect("players", invitation.league.slug)
    return render(request, "leagues/join.html", {"invitation": invitation})


@row_view(Player.objects.select_related("league"))
@require_POST
@login_required
def claim_player(request: HttpRequest, player: Player) -> HttpResponse:
    user = account_of(request)
    claim = members.claim_player(player, user)
    if role_of(user, player.league) == Role.ORGANISER:
        members.approve_claim(claim, user)
        messages.success(request, f"You are {player} in this league.")
    return redirect(player)


@row_view(Claim.objects.select_related("player__league", "user"), Role.ORGANISER)
@require_POST
def decide_claim(request: HttpRequest, claim: Claim) -> HttpResponse:
    if "approve" in request.POST:
        members.approve_claim(claim, account_of(request))
        messages.success(request, f"{claim.user} is {claim.player}.")
    else:
        members.decline_claim(claim, account_of(request))
        messages.success(request, "The claim is declined.")
    return redirect("members", claim.league.slug)


def _posted_role(request: HttpRequest) -> Role:
    form = RoleForm(request.POST)
    if not form.is_valid():
        raise Refusal("Choose a role.")
    return form.cleaned_data["role"]
