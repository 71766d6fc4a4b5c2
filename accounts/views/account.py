"""Creating an account, and managing one's own."""

from copy import copy

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import is_invited
from accounts.authentication import account_of
from accounts.forms import CurrentPasswordForm, EmailForm, OwnerForm, SignUpForm, TokenForm
from accounts.hooks import account_panels, demo_requested
from accounts.limits import NEW_ACCOUNTS, address_of
from accounts.models import Site, Token
from accounts.services import create_account, create_owner, setup_token
from core.forms import ask_first, posted, refusals_on
from core.hooks import ask
from core.stale_forms import edit_form


def setup(request: HttpRequest, token: str) -> HttpResponse:
    expected = setup_token()
    if expected is None:
        messages.info(request, _("This site already has its owner."))
        return redirect("home")
    if not constant_time_compare(token, expected):
        raise Http404
    form = OwnerForm(posted(request), instance=User(is_superuser=True, is_staff=True))
    if form.is_valid():
        owner = form.save(commit=False)  # Hashing is too slow to do inside the transaction.
        with transaction.atomic():
            create_owner(owner)
            _sign_in(request, owner)  # First, or on SQLite its writes wait behind the demo's.
            if form.cleaned_data["demo"]:
                demo_requested.send(sender=None, owner=owner)
        return redirect("home")
    return render(request, "accounts/setup.html", {"form": form})


def sign_up(request: HttpRequest) -> HttpResponse:
    if setup_token() or not Site.load().may_sign_up(invited=is_invited(request)):
        return render(request, "accounts/sign_up_closed.html", status=403)
    form = SignUpForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            NEW_ACCOUNTS.spend(address_of(request))
            create_account(user := form.save(commit=False))
            _sign_in(request, user)
            onward = request.GET.get("next", "")
            is_ours = onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None)
            return redirect(onward if is_ours else "home")
    return render(request, "accounts/sign_up.html", {"form": form})


def _sign_in(request: HttpRequest, user: User) -> None:
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user, proof = account_of(request), CurrentPasswordForm(posted(request), request)
    is_proven = proof.is_valid()  # Hashing is too slow to do inside the transaction.

    def build(data: QueryDict | None) -> EmailForm:
        return EmailForm(data, instance=copy(user))

    with edit_form(posted(request), build, user) as form:
        if form.is_valid() and is_proven:
            form.save()
            messages.success(request, _("Your email address is saved."))
            return redirect("account")
    context = {"form": form, "proof": proof, "panels": ask(account_panels)}
    return render(request, "accounts/account.html", context)


@never_cache
@login_required
def tokens(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    form, secret = TokenForm(posted(request)), None
    if form.is_valid():
        form, secret = TokenForm(), Token.issue(user, form.cleaned_data["name"])
    context = {"form": form, "secret": secret, "tokens": user.tokens.order_by("-pk")}
    return render(request, "accounts/tokens.html", context)


@require_POST
@login_required
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    if token := account_of(request).tokens.filter(pk=token_id).first():
        ask_first(
            request,
            _("Whatever uses the token “%(token)s” will stop working, for good.")
            % {"token": token},
        )
        token.delete()
    messages.success(request, _("The token no longer works."))
    return redirect("tokens")
