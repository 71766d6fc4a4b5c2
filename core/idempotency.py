"""A request that is sent twice acts once: an API call by its key, a form by its hidden token."""

import hashlib
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone

from core.bulk import delete_in_steps
from core.middleware import SAFE_METHODS, Handler
from core.models import Receipt
from core.signals import housekeeping

FORM_FIELD = "once"
# A key of `request.META`, under which a view may say whose data its answer holds.
SCOPE = "tiltyard.scope"
KEEP_FOR = timedelta(days=1)


def act_once(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        identity = _identify(request)
        if identity is None:
            return get_response(request)
        key, request_digest = identity
        # The receipt commits together with the work, so a twin waits here and then finds it.
        with transaction.atomic():
            receipt, is_first = Receipt.objects.get_or_create(
                key=key, defaults={"request_digest": request_digest}
            )
            if not is_first:
                return _repeat(receipt, request_digest)
            response = get_response(request)
            if response.status_code >= 400:
                transaction.set_rollback(True)
            else:
                receipt.scope = request.META.get(SCOPE)
                receipt.status = response.status_code
                receipt.headers = dict(response.items())
                receipt.content = response.content
                receipt.save()
            return response

    return middleware


def _identify(request: HttpRequest) -> tuple[str, str] | None:
    """The request's key and a digest of its content, if it asks to act only once."""
    if request.method in SAFE_METHODS:
        return None
    if key := request.headers.get("Idempotency-Key"):
        content = _digest(request.method, request.get_full_path(), request.body)
        return _digest(request.headers.get("Authorization"), key), content
    if FORM_FIELD in request.POST:
        # A form that is changed and sent again, after the Back button, is a new act.
        content = _digest(request.user.pk, request.get_full_path(), sorted(request.POST.lists()))
        return content, content
    return None


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def _repeat(receipt: Receipt, request_digest: str) -> HttpResponse:
    if receipt.request_digest != request_digest:
        detail = "This Idempotency-Key was used for a different request."
        return JsonResponse({"detail": detail}, status=422)
    return HttpResponse(bytes(receipt.content), status=receipt.status, headers=receipt.headers)


@receiver(housekeeping)
def forget_old_receipts(**kwargs: Any) -> None:
    delete_in_steps(Receipt.objects.filter(created_at__lt=timezone.now() - KEEP_FOR))
