from typing import Any

from django import forms
from django.contrib.auth import authenticate
from django.contrib.auth.forms import PasswordResetForm, SetPasswordForm, UserCreationForm
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import Site, Token

EMAIL_HELP = _("Optional. Used only to reset your password.")
PASSWORD_HELP = _("At least 8 characters, and not a common password.")


class SignUpForm(UserCreationForm):
    class Meta:
        model = User
        fields = ["username", "email"]
        help_texts = {"username": _("Letters, digits and @ . + - _"), "email": EMAIL_HELP}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].label = _("Password again")
        self.fields["password2"].help_text = ""


class OwnerForm(SignUpForm):
    demo = forms.BooleanField(
        label=_("Add the demo leagues"),
        help_text=_("Made-up players and results to look around in. You can delete them later."),
        initial=True,
        required=False,
    )


class ForgottenPasswordForm(PasswordResetForm):
    email = forms.EmailField(label=_("Email address"), max_length=254)


class CurrentPasswordField(forms.CharField):
    """The signed-in account's password. A wrong one counts towards the lock-out."""

    def __init__(self, request: HttpRequest, label: Any, help_text: Any = "") -> None:
        widget = forms.PasswordInput({"autocomplete": "current-password"})
        super().__init__(label=label, help_text=help_text, strip=False, widget=widget)
        self.request = request

    def clean(self, value: Any) -> str:
        password, user = super().clean(value), self.request.user
        if authenticate(self.request, username=user.get_username(), password=password) != user:
            raise forms.ValidationError(_("That is not your password."))
        return password


class NewPasswordForm(SetPasswordForm):
    new_password1, new_password2 = SetPasswordForm.create_password_fields(
        _("New password"), _("New password again")
    )
    new_password1.help_text, new_password2.help_text = PASSWORD_HELP, ""

    def save(self, commit: bool = True) -> Any:
        """Save the password and revoke the tokens in one transaction, after the slow hashing."""
        user: Any = super().save(commit=False)
        with transaction.atomic():
            self.revoked_tokens = user.tokens.count()
            user.save(update_fields=["password"])
        return user


class ChangePasswordForm(NewPasswordForm):
    def __init__(self, request: HttpRequest, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.fields = {
            "old_password": CurrentPasswordField(request, _("Old password"))
        } | self.fields


class CurrentPasswordForm(forms.Form):
    def __init__(self, data: Any, request: HttpRequest) -> None:
        super().__init__(data)
        self.fields["password"] = CurrentPasswordField(
            request, _("Your password"), _("Needed because the address can be used to reset it.")
        )


class EmailForm(forms.ModelForm):
    class Meta:
        model = User
        fields = ["email"]
        help_texts = {"email": EMAIL_HELP}


class TokenForm(forms.ModelForm):
    class Meta:
        model = Token
        fields = ["name"]
        labels = {"name": _("Name")}


class SiteForm(forms.ModelForm):
    class Meta:
        model = Site
        fields = ["sign_up", "founders", "offer_trueskill"]
        widgets = {"sign_up": forms.RadioSelect, "founders": forms.RadioSelect}
