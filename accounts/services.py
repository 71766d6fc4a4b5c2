"""Creating accounts, their addresses and their ways to sign in, and the owner's one-time link."""

from collections.abc import Iterable

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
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


@transaction.atomic
def create_outside_account(user: User, connection: SocialAccount, *, is_confirmed: bool) -> None:
    """Save an account that signs in through a provider, which may vouch for its address."""
    user.set_unusable_password()
    create_account(user)
    connection.user = user
    try:
        connection.save()
    except IntegrityError as error:
        raise Conflict(_("You have an account here already. Sign in again.")) from error
    if is_confirmed:
        EmailAddress.objects.create(
            user=user, email=user.email.lower(), primary=True, verified=True
        )


def account_named(username: str) -> User:
    if user := User.objects.filter(username=username).first():
        return user
    raise Refusal(_("There is no account named %(name)s.") % {"name": username})


def confirmed_email(user: User) -> str:
    """Give the account's address if its holder has confirmed it, and otherwise nothing."""
    confirmed = EmailAddress.objects.filter(user=user, email=user.email.lower(), verified=True)
    return user.email if user.email and confirmed.exists() else ""


def forget_other_addresses(user: User) -> None:
    """Forget the addresses that the account no longer has, which ends their links too."""
    EmailAddress.objects.filter(user=user).exclude(email=user.email.lower()).delete()


@transaction.atomic
def address_to_confirm(user: User) -> EmailAddress | None:
    """Give allauth's row for the account's address, unless it has none or has confirmed it."""
    lock(user)
    if not user.email or confirmed_email(user):
        return None
    forget_other_addresses(user)
    return EmailAddress.objects.get_or_create(user=user, email=user.email.lower(), primary=True)[0]


def has_two_factor(user: User) -> bool:
    return Authenticator.objects.filter(user=user, type=Authenticator.Type.TOTP).exists()


def remove_two_factor(user: User) -> None:
    Authenticator.objects.filter(user=user).delete()


def connections(user: User, providers: Iterable[str]) -> list[SocialAccount]:
    """List the outside accounts, at these providers, that sign this one in."""
    return list(
        SocialAccount.objects.filter(user=user, provider__in=list(providers)).order_by("pk")
    )


@transaction.atomic
def disconnect(user: User, connection_id: str, providers: Iterable[str]) -> None:
    lock(user)
    connected = {str(each.pk): each for each in connections(user, providers)}
    if connection := connected.pop(connection_id, None):
        if not (connected or user.has_usable_password()):
            raise Refusal(_("This is your only way to sign in. Choose a password first."))
        connection.delete()
