"""Turning two-factor codes on and off, and the recovery codes that go with them."""

from functools import wraps

from allauth.mfa.recovery_codes.views import GenerateRecoveryCodesView, ViewRecoveryCodesView
from allauth.mfa.totp.views import ActivateTOTPView, DeactivateTOTPView
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse_lazy
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache

from accounts.access import View
from accounts.authentication import account_of
from accounts.forms import FirstCodeForm
from accounts.services import has_two_factor


@method_decorator([never_cache, login_required], name="dispatch")
class TurnOn(ActivateTOTPView):
    template_name = "accounts/two_factor_on.html"
    form_class = FirstCodeForm


def while_on(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponseBase:
        return view(request) if has_two_factor(account_of(request)) else redirect("account")

    return login_required(guarded)


@method_decorator(while_on, name="dispatch")
class TurnOff(DeactivateTOTPView):
    template_name = "accounts/two_factor_off.html"
    success_url = reverse_lazy("account")


@method_decorator(while_on, name="dispatch")
class RecoveryCodes(ViewRecoveryCodesView):
    template_name = "accounts/recovery_codes.html"


@method_decorator(while_on, name="dispatch")
class NewRecoveryCodes(GenerateRecoveryCodesView):
    template_name = "accounts/new_recovery_codes.html"
