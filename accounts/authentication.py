"""Who is asking: on a page by their session, in the API by their token alone."""

import time

from django.conf import settings
from django.contrib.auth.models import AnonymousUser, User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer

from accounts.models import Token
from core.middleware import is_api


def signed_in_account(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def account_of(request: HttpRequest) -> User:
    """Give the signed-in account, in a view that requires one."""
    if (account := signed_in_account(request)) is None:
        raise PermissionDenied(_("Sign in first."))
    return account


def note_sign_in(request: HttpRequest) -> None:
    request.session["signed_in_at"] = time.time()


def has_just_signed_in(request: HttpRequest) -> bool:
    age = time.time() - request.session.get("signed_in_at", 0)
    return age < settings.ACCOUNT_REAUTHENTICATION_TIMEOUT


def sender_of(request: HttpRequest) -> User | None:
    """Find the account behind a request to a page or to the API, before it reaches its view."""
    if is_api(request):
        return Token.holder_of(request.headers.get("Authorization", "").partition(" ")[2])
    return signed_in_account(request)


class BearerToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User:
        user = Token.holder_of(token)
        if user is None:
            raise AuthenticationError(message=_("This token is unknown, or has been revoked."))
        request.user = user
        return user


def as_visitor(request: HttpRequest) -> AnonymousUser:
    request.user = AnonymousUser()
    return request.user


TOKEN = BearerToken()
TOKEN_OR_VISITOR = [TOKEN, as_visitor]
