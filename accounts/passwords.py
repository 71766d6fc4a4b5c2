"""Links that reset a password, and what follows from a new one."""

from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _


def reset_path(user: User) -> str:
    """Give the path at which this account's password can be set, once."""
    account = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("reset_password", args=[account, default_token_generator.make_token(user)])


class RevokeTokens:
    """Revokes an account's API tokens when its password is set, by a page, admin or command.

    Whoever knew the old password may have made one. This is listed among the password validators
    because those are what Django tells of a new password.
    """

    def validate(self, password: str, user: User | None = None) -> None:
        """Accept any password."""

    def get_help_text(self) -> str:
        return _("A new password revokes the account's API tokens.")

    def password_changed(self, password: str, user: User) -> None:
        user.tokens.all().delete()
