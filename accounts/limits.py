"""How much one account, or the visitors at one address, may send."""

from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse

from accounts.authentication import sender_of
from core.errors import Refusal, TooLarge
from core.messages import gettext as _
from core.middleware import SAFE_METHODS, Handler, refusal_response
from core.rates import Rate
from core.wording import plain_number

MEGABYTE = 1024 * 1024
# Each kind of file has a limit of its own below this, which its form explains.
MAX_UPLOAD_BYTES = 256 * MEGABYTE

# Everyone at a venue shares one address, so an address is allowed what a full hall needs.
VISITOR_CHANGES = Rate(
    _("The limit is %(most)s changes without an account in %(minutes)s minutes."), 3000, minutes=10
)
NEW_ACCOUNTS = Rate(
    _("The limit is %(most)s new accounts in %(minutes)s minutes."), 500, minutes=60
)
RESET_REQUESTS = Rate(
    _("The limit is %(most)s requests to reset a password in %(minutes)s minutes."), 100, minutes=60
)
CONFIRMATION_REQUESTS = Rate(
    _("The limit is %(most)s links to confirm an address in %(minutes)s minutes."), 10, minutes=60
)
EMAILS = Rate(
    _("The limit is %(most)s emails to one address in %(minutes)s minutes."), 5, minutes=60
)
CODES = Rate(
    _("The limit is %(most)s codes for one account in %(minutes)s minutes."), 10, minutes=15
)


def limit_changes(get_response: Handler) -> Handler:
    """Refuse a request that is too large or one too many, before its body is read."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method not in SAFE_METHODS:
            sender = sender_of(request)
            try:
                _check_size(request, sender)
                _count(request, sender)
            except Refusal as refusal:
                return refusal_response(request, refusal)
        return get_response(request)

    return middleware


def address_of(request: HttpRequest) -> str:
    return request.META["REMOTE_ADDR"]


def most_bytes(request: HttpRequest, sender: User | None) -> int:
    """Say how large the request's body may be."""
    is_upload = sender and request.content_type == "multipart/form-data"
    return MAX_UPLOAD_BYTES if is_upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE


def _check_size(request: HttpRequest, sender: User | None) -> None:
    most = most_bytes(request, sender)
    length = str(request.META.get("CONTENT_LENGTH"))
    if length.isdecimal() and int(length) > most:
        message = _("That is too much to send at once. The limit is %(size)s MB.")
        raise TooLarge(message % {"size": plain_number(most / MEGABYTE)})


def _count(request: HttpRequest, sender: User | None) -> None:
    if sender:
        sentence = _("The limit is %(most)s changes in %(minutes)s minutes.")
        Rate(sentence, settings.CHANGES_PER_ACCOUNT, minutes=10).spend(sender.pk)
    else:
        VISITOR_CHANGES.spend(address_of(request))
