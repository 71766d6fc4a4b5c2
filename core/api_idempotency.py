"""An API call that is sent twice with one `Idempotency-Key` acts once, and gets the same answer.

The answer commits together with the work. The transaction begins only once the token has been
checked and the body parsed, and it ends once Django Ninja has turned the result into JSON. Those
moments are on either side of a view, so there is a decorator for each.
"""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI

from core.idempotency import KEY_HEADER, SCOPE, digest
from core.middleware import SAFE_METHODS
from core.models import IdempotencyRecord

CALL = "tiltyard.keyed_call"


@dataclass
class KeyedCall:
    until_response: ExitStack
    new_record: IdempotencyRecord | None = None


def honour_idempotency_keys(api: NinjaAPI) -> None:
    api.add_decorator(_claim_key, mode="operation")
    api.add_decorator(_store_response, mode="view")


def _store_response(run: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(run)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if request.method in SAFE_METHODS or not request.headers.get(KEY_HEADER):
            return run(request, **arguments)
        with ExitStack() as stack:
            call = request.META[CALL] = KeyedCall(stack)
            response = run(request, **arguments)
            if (record := call.new_record) and response.status_code >= 400:
                transaction.set_rollback(True)
            elif record:
                record.scope = request.META.get(SCOPE)
                record.status = response.status_code
                record.headers = dict(response.items())
                record.content = response.content
                record.save()
            return response

    return wrapper


def _claim_key(view: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> Any:
        if call := request.META.get(CALL):
            key = digest(request.headers.get("Authorization"), request.headers[KEY_HEADER])
            content = digest(request.method, request.get_full_path(), request.body)
            call.until_response.enter_context(transaction.atomic())
            # A duplicate waits here until the first has committed, and then finds its record.
            record, is_first = IdempotencyRecord.objects.get_or_create(
                key=key, defaults={"request_digest": content}
            )
            if not is_first:
                return _replay(record, content)
            call.new_record = record
        return view(request, **arguments)

    return wrapper


def _replay(record: IdempotencyRecord, request_digest: str) -> HttpResponse:
    if record.request_digest != request_digest:
        detail = _("This Idempotency-Key was used for a different request.")
        return JsonResponse({"detail": detail}, status=422)
    return HttpResponse(bytes(record.content), status=record.status, headers=record.headers)
