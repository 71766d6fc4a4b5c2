"""The one-time link that creates the owner's account."""

from django.contrib.auth.models import User
from django.db.models import Max
from django.urls import reverse
from django.utils.crypto import salted_hmac


def setup_token() -> str | None:
    """Give the link's secret, or None once the site has an owner."""
    if User.objects.filter(is_superuser=True).exists():
        return None
    # Otherwise the first owner's link would work again on a site that has lost its owner.
    latest = User.objects.aggregate(at=Max("date_joined"))["at"] or ""
    return salted_hmac("accounts.setup", f"owner{latest}", algorithm="sha256").hexdigest()[:32]


def setup_path() -> str | None:
    token = setup_token()
    return reverse("setup", args=[token]) if token else None
