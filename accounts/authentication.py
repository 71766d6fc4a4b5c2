"""Who is asking: on a page by their session, in the API by their token alone."""

from django.contrib.auth.models import AnonymousUser, User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer

from accounts.models import Token


def account_of(request: HttpRequest) -> User:
    """The signed-in account, in a view that requires one."""
    if not isinstance(request.user, User):
        raise PermissionDenied("Sign in first.")
    return request.user


class BearerToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User:
        user = User.objects.filter(tokens__digest=Token.digest_of(token), is_active=True).first()
        if user is None:
            raise AuthenticationError(message="This token is unknown, or has been revoked.")
        request.user = user
        return user


def as_visitor(request: HttpRequest) -> AnonymousUser:
    request.user = AnonymousUser()
    return request.user


TOKEN = BearerToken()
TOKEN_OR_VISITOR = [TOKEN, as_visitor]
