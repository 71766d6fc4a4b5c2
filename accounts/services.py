"""Creating accounts, and the one-time link that creates the owner's."""

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.db.models import Max
from django.urls import reverse
from django.utils.crypto import salted_hmac

from accounts.models import Site
from core.errors import Conflict, Refusal
from core.messages import gettext as _
from core.rows import lock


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


@transaction.atomic
def create_owner(owner: User) -> None:
    """Save the site's first owner, unless someone else has just become it."""
    lock(Site.load())
    if setup_token() is None:
        raise Conflict(_("This site already has its owner."))
    owner.save()


def create_account(user: User) -> None:
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError as error:
        raise Refusal(_("Someone has just taken this name."), field="username") from error
