from typing import Any

from django import forms
from django.contrib.auth import authenticate
from django.contrib.auth.forms import PasswordResetForm, SetPasswordForm, UserCreationForm
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest

from accounts.models import Site, Token

EMAIL_HELP = "Optional. Used only to reset your password."
PASSWORD_HELP = "At least 8 characters, and not a common password."


class SignUpForm(UserCreationForm):
    class Meta:
        model = User
        fields = ["username", "email"]
        help_texts = {"username": "Letters, digits and @ . + - _", "email": EMAIL_HELP}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""


class OwnerForm(SignUpForm):
    demo = forms.BooleanField(
        label="Add the demo leagues",
        help_text="Made-up players and results to look around in. You can delete them later.",
        initial=True,
        required=False,
    )


class ForgottenPasswordForm(PasswordResetForm):
    email = forms.EmailField(label="Email address", max_length=254)


class PresentPasswordField(forms.CharField):
    """The signed-in account's password. A wrong one counts towards the lock-out."""

    def __init__(self, request: HttpRequest, label: str, help_text: str = "") -> None:
        widget = forms.PasswordInput({"autocomplete": "current-password"})
        super().__init__(label=label, help_text=help_text, strip=False, widget=widget)
        self.request = request

    def clean(self, value: Any) -> str:
        password, user = super().clean(value), self.request.user
        if authenticate(self.request, username=user.get_username(), password=password) != user:
            raise forms.ValidationError("That is not your password.")
        return password


class NewPasswordForm(SetPasswordForm):
    new_password1, new_password2 = SetPasswordForm.create_password_fields(
        "New password", "New password again"
    )
    new_password1.help_text, new_password2.help_text = PASSWORD_HELP, ""

    def save(self, commit: bool = True) -> Any:
        """The password and the end of the tokens commit together, after the slow hashing."""
        user: Any = super().save(commit=False)
        with transaction.atomic():
            self.revoked_tokens = user.tokens.count()
            user.save(update_fields=["password"])
        return user


class ChangePasswordForm(NewPasswordForm):
    def __init__(self, request: HttpRequest, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.fields = {"old_password": PresentPasswordField(request, "Old password")} | self.fields


class PresentPasswordForm(forms.Form):
    def __init__(self, data: Any, request: HttpRequest) -> None:
        super().__init__(data)
        self.fields["password"] = PresentPasswordField(
            request, "Your password", "Needed because the address can be used to reset it."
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


class SiteForm(forms.ModelForm):
    class Meta:
        model = Site
        fields = ["sign_up", "founders", "offer_trueskill"]
        widgets = {"sign_up": forms.RadioSelect, "founders": forms.RadioSelect}
