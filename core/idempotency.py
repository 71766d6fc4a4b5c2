"""A form that is sent twice acts once, by its hidden token. See also `api_idempotency`.

A receipt commits together with the view's first change, so it exists exactly if the form acted.
The view runs in no transaction of ours, and its answer is added to the receipt afterwards.
"""

import hashlib
import time
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.db import IntegrityError, transaction
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import rotate_token
from django.utils import timezone
from django.utils.translation import gettext as _

from core.bulk import delete_in_steps
from core.errors import Conflict
from core.first_write import FirstWrite
from core.hooks import housekeeping
from core.links import previous_page
from core.middleware import SAFE_METHODS, Handler, is_api, refusal_response
from core.models import IdempotencyRecord

FORM_FIELD = "once"
KEY_HEADER = "Idempotency-Key"
# A key of `request.META`, under which a view may say whose data its answer holds.
SCOPE = "tiltyard.scope"
KEEP_FOR = timedelta(days=1)
# How long after a form has acted its twin waits for the answer. The process may have been killed.
SECONDS_TO_WAIT = 10
# Writing to these is no act: receipts, sessions and the count of wrong passwords.
BOOKKEEPING_TABLES = (IdempotencyRecord._meta.db_table, "django_session", "axes_")


class TwinActedFirst(Exception):
    """Stops a view, and rolls back its transaction, before its first change."""


class ActOnce:
    """Middleware that gives a repeated form the answer that it got before."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not _asks_to_act_once(request):
            return self.get_response(request)
        content = _digest_of_form(request)
        receipt = IdempotencyRecord(
            key=digest(request.user.pk, content), request_digest=_browser(request)
        )
        stored = IdempotencyRecord.objects.filter(key=receipt.key)
        if stored.exists():
            return _repeat(request, receipt.key)

        session_key, session = request.session.session_key, dict(request.session.items())
        first_write = FirstWrite(lambda: _claim(request, receipt), BOOKKEEPING_TABLES)
        with first_write.watching():
            response = self.get_response(request)
        if not first_write.is_written:
            # The view may have refused it only because its twin has acted in the meantime.
            return _repeat(request, receipt.key) if stored.exists() else response
        if 400 <= response.status_code < 500:
            stored.delete()
            return response

        has_new_key = request.session.session_key != session_key
        receipt.session = {
            name: value
            for name, value in request.session.items()
            if name != "_messages" and (has_new_key or session.get(name) != value)
        }
        # The old session has ended, so a twin comes with the new one or with none.
        senders = {request.user.pk, None} if has_new_key else set()
        _keep_answer(receipt, response, {digest(sender, content) for sender in senders})
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _sent_twice(request) if isinstance(error, TwinActedFirst) else None


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def _asks_to_act_once(request: HttpRequest) -> bool:
    """Signing in is judged afresh each time, so that no stored answer gets round a lock-out."""
    return (
        request.method not in SAFE_METHODS
        and not is_api(request)
        and (FORM_FIELD in request.POST or KEY_HEADER in request.headers)
        and not request.POST.keys() >= {"username", "password"}
    )


def _digest_of_form(request: HttpRequest) -> str:
    """A form that is changed and sent again, after the Back button, is a new act."""
    fields = sorted(field for field in request.POST.lists() if field[0] != "csrfmiddlewaretoken")
    files = []
    for name, uploads in sorted(request.FILES.lists()):
        for upload in uploads:
            content: Any = upload.file
            files.append((name, upload.name, hashlib.file_digest(content, "sha256").digest()))
            upload.seek(0)
    return digest(request.headers.get(KEY_HEADER), request.get_full_path(), fields, files)


def _browser(request: HttpRequest) -> str:
    return digest(request.COOKIES.get(settings.CSRF_COOKIE_NAME))


def _claim(request: HttpRequest, receipt: IdempotencyRecord) -> None:
    """A twin that is writing at this moment makes this wait, and then fail."""
    receipt.pk, receipt.scope = None, request.META.get(SCOPE)
    try:
        receipt.save(force_insert=True)
    except IntegrityError as error:
        raise TwinActedFirst from error


def _keep_answer(receipt: IdempotencyRecord, response: HttpResponse, other_keys: set[str]) -> None:
    """A page is never kept, since it may show a secret, such as a new API token."""
    is_page = response.streaming or bool(response.content)
    receipt.status = response.status_code
    receipt.headers = {} if is_page else dict(response.items())
    answer = {name: getattr(receipt, name) for name in ("status", "headers", "session")}
    answer["request_digest"] = receipt.request_digest
    with transaction.atomic():
        IdempotencyRecord.objects.filter(key=receipt.key).update(**answer)
        copies = [IdempotencyRecord(key=key, **answer) for key in other_keys - {receipt.key}]
        IdempotencyRecord.objects.bulk_create(copies, ignore_conflicts=True)


def _repeat(request: HttpRequest, key: str) -> HttpResponse:
    receipt = _wait_for_answer(key)
    if receipt is None:
        return _sent_twice(request)
    # Only for the same browser, or another site could sign a visitor in to an account of its own.
    if receipt.request_digest == _browser(request):
        _restore_session(request, receipt.session)
    if location := receipt.headers.get("Location"):
        return HttpResponseRedirect(location, status=receipt.status, headers=receipt.headers)
    if receipt.headers:
        return HttpResponse(status=receipt.status, headers=receipt.headers)
    messages.info(
        request, _("That had arrived already, so it was not done again. Check that it shows here.")
    )
    return HttpResponseRedirect(previous_page(request), status=303)


def _wait_for_answer(key: str) -> IdempotencyRecord | None:
    while (receipt := IdempotencyRecord.objects.filter(key=key).first()) and not receipt.status:
        if timezone.now() - receipt.created_at >= timedelta(seconds=SECONDS_TO_WAIT):
            break
        time.sleep(0.05)
    return receipt


def _restore_session(request: HttpRequest, changes: dict[str, Any]) -> None:
    """The browser may never have had the first answer, with its cookies."""
    missing = {name: value for name, value in changes.items() if request.session.get(name) != value}
    if missing.keys() & {SESSION_KEY, HASH_SESSION_KEY}:
        request.session.cycle_key()
        rotate_token(request)
    if missing:
        request.session.update(missing)


def _sent_twice(request: HttpRequest) -> HttpResponse:
    return refusal_response(request, Conflict(_("That was sent twice at once. Please try again.")))


@receiver(housekeeping)
def forget_old_receipts(**kwargs: Any) -> None:
    delete_in_steps(IdempotencyRecord.objects.filter(created_at__lt=timezone.now() - KEEP_FOR))
