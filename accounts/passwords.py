from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode


def reset_path(user: User) -> str:
    """Where this account's password can be set, once."""
    account = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("reset_password", args=[account, default_token_generator.make_token(user)])
