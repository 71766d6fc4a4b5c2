"""What django-allauth asks of the site. The settings name these classes."""

import hashlib
import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.access import may_sign_up
from accounts.authentication import has_just_signed_in, note_sign_in
from accounts.services import has_two_factor

logger = logging.getLogger(__name__)

# By the name of allauth's template. Its other messages are not shown.
MESSAGES = {
    "account/messages/email_confirmed.txt": gettext_lazy("The email address is confirmed."),
    "mfa/messages/totp_activated.txt": gettext_lazy("Two-factor codes are on."),
    "mfa/messages/totp_deactivated.txt": gettext_lazy("Two-factor codes are off."),
    "socialaccount/messages/account_connected.txt": gettext_lazy(
        "That account is connected. You can now sign in with it."
    ),
    "socialaccount/messages/account_connected_other.txt": gettext_lazy(
        "That account is already connected to someone else here."
    ),
}


class AccountAdapter(DefaultAccountAdapter):
    def add_message(
        self, request: HttpRequest, level: int, template: str = "", *args: Any, **kwargs: Any
    ) -> None:
        if template in MESSAGES:
            messages.add_message(request, level, str(MESSAGES[template]))

    def is_ajax(self, request: HttpRequest) -> bool:
        """Answer with pages alone. Programs use the API."""
        return False

    def is_safe_url(self, url: str) -> bool:
        """Judge as Django does, since allauth's own check crashes on a malformed address."""
        return url_has_allowed_host_and_scheme(url, self.request.get_host())

    def pre_login(self, request: HttpRequest, user: User, **kwargs: Any) -> HttpResponse | None:
        # allauth asks no code of a browser that is signed in, and would leave it as it was.
        if request.user.is_authenticated and has_two_factor(user):
            self.logout(request)
        return super().pre_login(request, user, **kwargs)

    def login(self, request: HttpRequest, user: User) -> None:
        super().login(request, user)
        note_sign_in(request)

    def respond_user_inactive(self, request: HttpRequest, user: User) -> HttpResponse:
        messages.error(request, _("This account is switched off. Ask the site's owner."))
        return redirect("sign_in")

    def get_email_verification_redirect_url(self, email_address: Any) -> str:
        return reverse("account" if self.request.user == email_address.user else "home")

    def is_reauthentication_required(self, **kwargs: Any) -> bool:
        return not has_just_signed_in(self.request)

    def get_reauthentication_methods(self, user: User) -> list[dict[str, str]]:
        """Name one page, which offers an account without a password its providers."""
        return [{"id": "reauthenticate", "url": reverse("account_reauthenticate")}]


class TwoFactorAdapter(DefaultMFAAdapter):
    def get_totp_label(self, user: User) -> str:
        return user.username

    def build_totp_svg(self, url: str) -> str:
        """Draw nothing, since the page draws the site's usual QR code."""
        return ""


class ProviderAdapter(DefaultSocialAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest, sociallogin: Any) -> bool:
        if not may_sign_up(request):
            raise ImmediateHttpResponse(render(request, "accounts/sign_up_closed.html", status=403))
        return True

    def populate_user(self, request: HttpRequest, sociallogin: Any, data: dict[str, Any]) -> User:
        # An OpenID subject is unique only to its issuer, which the owner may replace.
        if issuer := sociallogin.provider.app.settings.get("server_url"):
            subject = ascii([issuer, sociallogin.account.uid])
            sociallogin.account.uid = hashlib.sha256(subject.encode()).hexdigest()
        return super().populate_user(request, sociallogin, data)

    def on_authentication_error(
        self, request: HttpRequest, provider: Any, exception: Any = None, **kwargs: Any
    ) -> None:
        raise ImmediateHttpResponse(provider_failed(request, provider, exception))


def provider_failed(request: HttpRequest, provider: Any, error: Exception | None) -> HttpResponse:
    if error:  # Its text is left out, since a provider's answer may repeat the client's secret.
        logger.warning("Signing in with %s failed: %s", provider.name, type(error).__name__)
    message = _("Signing in with %(provider)s did not finish. Please try again.")
    messages.error(request, message % {"provider": provider.name})
    return redirect("account" if request.user.is_authenticated else "sign_in")
