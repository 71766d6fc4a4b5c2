from typing import Any

from django import forms
from django.contrib.auth.forms import PasswordResetForm, SetPasswordForm, UserCreationForm
from django.contrib.auth.models import User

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


class NewPasswordForm(SetPasswordForm):
    new_password1, new_password2 = SetPasswordForm.create_password_fields(
        "New password", "New password again"
    )
    new_password1.help_text, new_password2.help_text = PASSWORD_HELP, ""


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
