"""Invitations, roles, and accounts' claims to players."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import mark_invited
from accounts.authentication import account_of
from core.errors import Refusal
from core.forms import ask_first, refusals_on
from core.paging import page_of
from core.stale_forms import edit_form, with_version
from leagues.access import league_view, role_of, row_view
from leagues.forms.leagues import MemberRoleForm, RoleForm
from leagues.models import Claim, Invitation, League, Membership, Player, Role
from leagues.services import invitations, members

ROLE_DESCRIPTIONS = {
    Role.PLAYER: "See a private league, enter tournaments and report their own results there.",
    Role.SCORER: "Also record and correct any result.",
    Role.ORGANISER: "Also run tournaments, and change players, members and settings.",
}


@league_view(Role.ORGANISER)
def member_list(request: HttpRequest, league: League) -> HttpResponse:
    links = list(league.invitations.working().order_by("pk"))
    memberships = league.memberships.select_related("user").order_by("-role", "user__username")
    page = page_of(request, memberships)
    context = {
        "roles": [
            (role, ROLE_DESCRIPTIONS[role], [link for link in links if link.role == role])
            for role in Role
        ],
        "page": page,
        "members": [(each, with_version(MemberRoleForm(None, each))) for each in page.items],
        "claims": Claim.objects.filter(player__league=league).select_related("player", "user"),
    }
    return render(request, "leagues/members.html", context)


@league_view(Role.ORGANISER)
@require_POST
def invite(request: HttpRequest, league: League) -> HttpResponse:
    form = RoleForm(request.POST)
    if not form.is_valid():
        raise Refusal("Choose a role.")
    invitations.invite(league, form.cleaned_data["role"], account_of(request))
    return redirect("members", league.slug)


@row_view(Invitation.objects.select_related("league"), Role.ORGANISER)
@require_POST
def withdraw_invitation(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    role = invitation.get_role_display().lower()
    ask_first(request, f"This {role}’s link and its QR code will stop working, for good.")
    invitations.withdraw_invitation(invitation, account_of(request))
    messages.success(request, "That link no longer works.")
    return redirect("members", invitation.league.slug)


@row_view(Membership.objects.select_related("league", "user"), Role.ORGANISER)
@require_POST
def change_role(request: HttpRequest, membership: Membership) -> HttpResponse:
    if "remove" in request.POST:
        return _set_role(request, membership, None)

    def build(data: QueryDict | None) -> MemberRoleForm:
        return MemberRoleForm(data, membership)

    with edit_form(request.POST, build, membership.league, membership) as form, refusals_on(form):
        if form.is_valid():
            return _set_role(request, membership, form.cleaned_data["role"])
    return render(request, "leagues/role.html", {"form": form, "membership": membership})


def _set_role(request: HttpRequest, membership: Membership, role: Role | None) -> HttpResponse:
    user, league = membership.user, membership.league
    members.check_can_change_role(membership, role)
    consequences = members.role_consequences(membership, role)
    if role is None:
        ask_first(request, f"{user} will be removed from {league}.", consequences)
    elif user == request.user and role < membership.role:
        ask_first(request, f"You will be a {role.label.lower()} from now on.", consequences)
    elif consequences:
        ask_first(request, f"{user} will be a {role.label.lower()} from now on.", consequences)
    members.change_role(membership, role, account_of(request))
    outcome = f"has the role of {role.label.lower()}" if role else "is no longer a member"
    messages.success(request, f"{user} {outcome}.")
    if role_of(request.user, league) != Role.ORGANISER:
        return redirect("home")
    return redirect("members", league.slug)


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = Invitation.objects.working().filter(token=token).first()
    if invitation is None:
        return render(request, "leagues/join_closed.html", status=404)
    if not request.user.is_authenticated:
        mark_invited(request, token)
    elif request.method == "POST":
        members.accept_invitation(invitation, account_of(request))
        messages.success(request, f"Welcome to {invitation.league}.")
        return redirect("players", invitation.league.slug)
    return render(request, "leagues/join.html", {"invitation": invitation})


@row_view(Player.objects.select_related("league"))
@require_POST
@login_required
def claim_player(request: HttpRequest, player: Player) -> HttpResponse:
    user = account_of(request)
    with transaction.atomic():
        claim = members.claim_player(player, user)
        if role_of(user, player.league) == Role.ORGANISER:
            members.approve_claim(claim, user)
            messages.success(request, f"You are {player} in this league.")
    return redirect(player)


@row_view(Claim.objects.select_related("player__league", "user"), Role.ORGANISER)
@require_POST
def decide_claim(request: HttpRequest, claim: Claim) -> HttpResponse:
    if "approve" in request.POST:
        if rivals := claim.player.claims.exclude(pk=claim.pk):
            lines = [f"The claim of {rival.user} is declined." for rival in rivals]
            ask_first(request, f"The account {claim.user} will be {claim.player}.", lines)
        members.approve_claim(claim, account_of(request))
        messages.success(request, f"{claim.user} is {claim.player}.")
    else:
        ask_first(request, f"The claim of {claim.user} to be {claim.player} will be declined.")
        members.decline_claim(claim, account_of(request))
        messages.success(request, "The claim is declined.")
    return redirect("members", claim.league.slug)
