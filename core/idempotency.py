"""A form that is sent twice acts once, by its hidden token.

An `IdempotencyRecord` commits together with the view's first change, so it exists exactly if the
form acted. The view runs in no transaction of ours, and its response is added to the record
afterwards.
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
# How long a duplicate waits for the first response, whose process may have been killed.
SECONDS_TO_WAIT = 10
# Writing to these is no act: records, sessions and the count of wrong passwords.
BOOKKEEPING_TABLES = (IdempotencyRecord._meta.db_table, "django_session", "axes_")


class DuplicateActedFirst(Exception):
    """Stops a view, and rolls back its transaction, before its first change."""


class IdempotencyMiddleware:
    """Middleware that gives a repeated form the answer that it got before."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not _is_idempotent(request):
            return self.get_response(request)
        content = _digest_of_form(request)
        record = IdempotencyRecord(
            key=digest(request.user.pk, content), request_digest=_browser(request)
        )
        stored = IdempotencyRecord.objects.filter(key=record.key)
        if stored.exists():
            return _replay(request, record.key)

        session_key, session = request.session.session_key, dict(request.session.items())
        first_write = FirstWrite(lambda: _claim(request, record), BOOKKEEPING_TABLES)
        with first_write.watching():
            response = self.get_response(request)
        if not first_write.is_written:
            # The view may have refused it only because its duplicate has acted in the meantime.
            return _replay(request, record.key) if stored.exists() else response
        if 400 <= response.status_code < 500:
            stored.delete()
            return response

        has_new_key = request.session.session_key != session_key
        record.session = {
            name: value
            for name, value in request.session.items()
            if name != "_messages" and (has_new_key or session.get(name) != value)
        }
        # The old session has ended, so a duplicate comes with the new one or with none.
        senders = {request.user.pk, None} if has_new_key else set()
        _store_response(record, response, {digest(sender, content) for sender in senders})
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _sent_twice(request) if isinstance(error, DuplicateActedFirst) else None


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def _is_idempotent(request: HttpRequest) -> bool:
    """Whether a request is a form with a token or a key.

    Signing in is judged afresh each time, so that no stored response gets round a lock-out.
    """
    return (
        request.method not in SAFE_METHODS
        and not is_api(request)
        and (FORM_FIELD in request.POST or KEY_HEADER in request.headers)
        and not request.POST.keys() >= {"username", "password"}
    )


def _digest_of_form(request: HttpRequest) -> str:
    """Digest all of a form, so that one which is changed and sent again acts again."""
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


def _claim(request: HttpRequest, record: IdempotencyRecord) -> None:
    """Insert the record. A duplicate that is writing now makes this wait, and then fail."""
    record.pk, record.scope = None, request.META.get(SCOPE)
    try:
        record.save(force_insert=True)
    except IntegrityError as error:
        raise DuplicateActedFirst from error


def _store_response(
    record: IdempotencyRecord, response: HttpResponse, other_keys: set[str]
) -> None:
    """Add the response to the record, but never a page, which may show a secret."""
    is_page = response.streaming or bool(response.content)
    record.status = response.status_code
    record.headers = {} if is_page else dict(response.items())
    answer = {name: getattr(record, name) for name in ("status", "headers", "session")}
    answer["request_digest"] = record.request_digest
    with transaction.atomic():
        IdempotencyRecord.objects.filter(key=record.key).update(**answer)
        copies = [IdempotencyRecord(key=key, **answer) for key in other_keys - {record.key}]
        IdempotencyRecord.objects.bulk_create(copies, ignore_conflicts=True)


def _replay(request: HttpRequest, key: str) -> HttpResponse:
    record = _wait_for_response(key)
    if record is None:
        return _sent_twice(request)
    # Only for the same browser, or another site could sign a visitor in to an account of its own.
    if record.request_digest == _browser(request):
        _restore_session(request, record.session)
    if location := record.headers.get("Location"):
        return HttpResponseRedirect(location, status=record.status, headers=record.headers)
    if record.headers:
        return HttpResponse(status=record.status, headers=record.headers)
    messages.info(
        request, _("That had arrived already, so it was not done again. Check that it shows here.")
    )
    return HttpResponseRedirect(previous_page(request), status=303)


def _wait_for_response(key: str) -> IdempotencyRecord | None:
    while (record := IdempotencyRecord.objects.filter(key=key).first()) and not record.status:
        if timezone.now() - record.created_at >= timedelta(seconds=SECONDS_TO_WAIT):
            break
        time.sleep(0.05)
    return record


def _restore_session(request: HttpRequest, changes: dict[str, Any]) -> None:
    """Repeat the first request's changes to the session, whose cookies may never have arrived."""
    missing = {name: value for name, value in changes.items() if request.session.get(name) != value}
    if missing.keys() & {SESSION_KEY, HASH_SESSION_KEY}:
        request.session.cycle_key()
        rotate_token(request)
    if missing:
        request.session.update(missing)


def _sent_twice(request: HttpRequest) -> HttpResponse:
    return refusal_response(request, Conflict(_("That was sent twice at once. Please try again.")))


@receiver(housekeeping)
def delete_old_records(**kwargs: Any) -> None:
    delete_in_steps(IdempotencyRecord.objects.filter(created_at__lt=timezone.now() - KEEP_FOR))
