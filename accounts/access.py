"""What someone may do on the site as a whole."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from accounts.authentication import account_of
from accounts.hooks import invitation_works
from accounts.models import Site
from accounts.services import setup_token
from core.hooks import ask

View = Callable[..., HttpResponseBase]


def owner_required(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if not account_of(request).is_superuser:
            raise PermissionDenied(_("This page is for the site's owner."))
        return view(request, **arguments)

    return login_required(guarded)


def check_may_create_league(request: HttpRequest) -> None:
    if not Site.load().may_create_league(request.user):
        raise PermissionDenied(_("The site's owner has not allowed you to create leagues."))


def mark_invited(request: HttpRequest, token: str) -> None:
    """Let this visitor sign up on a site that takes invited people only, while the link works."""
    request.session["invitation"] = token


def may_sign_up(request: HttpRequest) -> bool:
    return not setup_token() and Site.load().may_sign_up(invited=is_invited(request))


def is_invited(request: HttpRequest) -> bool:
    token = request.session.get("invitation")
    return token is not None and any(ask(invitation_works, token=token))
