"""Changing a password, and getting back in without one."""

from typing import Any

from allauth.account.utils import perform_login
from axes.utils import reset as lift_lockout
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import (
    PasswordChangeView,
    PasswordResetConfirmView,
    redirect_to_login,
)
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from accounts.authentication import has_just_signed_in, signed_in_account
from accounts.forms import ChangePasswordForm, ForgottenPasswordForm, NewPasswordForm
from accounts.limits import EMAILS, RESET_REQUESTS, address_of
from accounts.tasks import email_reset_link
from core.forms import posted, refusals_on
from core.wording import whole_number


class ChangePassword(PasswordChangeView):
    template_name = "accounts/change_password.html"
    success_url = reverse_lazy("account")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        user = signed_in_account(request)
        # Not by allauth's decorator, which would keep the typed password in the session.
        if user and not (user.has_usable_password() or has_just_signed_in(request)):
            return redirect_to_login(request.path, "account_reauthenticate")
        return super().dispatch(request, *args, **kwargs)

    def get_form(self, form_class: Any = None) -> Any:
        return ChangePasswordForm(self.request, **self.get_form_kwargs())

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        _announce(self.request, _("Your password is changed."), form)
        return response


def forgotten_password(request: HttpRequest) -> HttpResponse:
    """Email a reset link. Any address gets the same answer, which hides who has an account."""
    form = ForgottenPasswordForm(posted(request))
    if settings.SENDS_EMAIL and form.is_valid():
        email = form.cleaned_data["email"]
        with refusals_on(form):
            RESET_REQUESTS.spend(address_of(request))
            EMAILS.spend(email.casefold())
            for user in form.get_users(email):
                email_reset_link.enqueue(key=str(user.pk), user_id=user.pk, language=get_language())
            messages.success(
                request,
                _("If an account has the address %(email)s, a link is on its way.")
                % {"email": email},
            )
            return redirect("sign_in")
    context = {"form": form, "sends_email": settings.SENDS_EMAIL}
    return render(request, "accounts/forgotten_password.html", context)


class ResetPassword(PasswordResetConfirmView):
    template_name = "accounts/reset_password.html"
    form_class = NewPasswordForm
    success_url = reverse_lazy("home")

    def form_valid(self, form: Any) -> HttpResponse:
        lift_lockout(username=form.user.username)
        super().form_valid(form)
        response = perform_login(self.request, form.user)  # It may ask for a code first.
        if self.request.user == form.user:
            _announce(self.request, _("Your password is changed, and you are signed in."), form)
        else:
            _announce(self.request, _("Your password is changed."), form)
        return response


def _announce(request: HttpRequest, message: str, form: NewPasswordForm) -> None:
    if count := form.revoked_tokens:
        revoked = ngettext(
            "That revoked %(count)s API token. Make new ones under Account.",
            "That revoked %(count)s API tokens. Make new ones under Account.",
            count,
        ) % {"count": whole_number(count)}
        message = f"{message} {revoked}"
    messages.success(request, message)
