"""Confirming that an email address is one's own."""

from typing import Any

from allauth.account.views import ConfirmEmailView
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.authentication import account_of
from accounts.limits import CONFIRMATION_REQUESTS, EMAILS
from accounts.services import confirmed_email
from accounts.tasks import email_confirmation_link
from core.errors import TooOften


def ask_to_confirm(request: HttpRequest, user: User) -> None:
    """Have a link sent to the account's address, if it needs one and the site sends email."""
    if not (settings.SENDS_EMAIL and user.email) or confirmed_email(user):
        return
    try:
        CONFIRMATION_REQUESTS.spend(user.pk)
        EMAILS.spend(user.email.casefold())
    except TooOften as refusal:
        messages.warning(request, str(refusal.message))
        return
    email_confirmation_link.enqueue(key=str(user.pk), user_id=user.pk, language=get_language())
    messages.info(request, _("A link to confirm %(email)s is on its way.") % {"email": user.email})


@require_POST
@login_required
def send_confirmation(request: HttpRequest) -> HttpResponse:
    ask_to_confirm(request, account_of(request))
    return redirect("account")


class ConfirmEmail(ConfirmEmailView):
    template_name = "accounts/confirm_email.html"

    def post(self, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().post(*args, **kwargs)
        except Http404:
            return self.get(*args, **kwargs)  # It says that the link no longer works.

    def logout_other_user(self, confirmation: Any) -> None:
        """Sign nobody out, since a parent may confirm the address of a child's account."""
