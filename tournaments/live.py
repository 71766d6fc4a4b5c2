"""Answering the polls of live pages, so that a full hall does not hold up its scorers."""

import hashlib
import threading
from collections.abc import Callable

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from core.middleware import Handler
from tournaments.models import League

SEEN_HEADER = "Tiltyard-Seen"
# Long enough for every open page to have polled.
SECONDS_SHARED = 10
MOST_DRAWN_AT_ONCE = 2

_drawing = threading.BoundedSemaphore(MOST_DRAWN_AT_ONCE)


def unchanged_polls(get_response: Handler) -> Handler:
    """Answer a live page whose league has not changed, in one query and before any other work."""

    def middleware(request: HttpRequest) -> HttpResponse:
        seen = request.headers.get(SEEN_HEADER)
        if seen and League.objects.filter(version=seen).exists():
            return HttpResponse(status=204)
        return get_response(request)

    return middleware


def is_poll(request: HttpRequest) -> bool:
    """A page that waits for a job names no version: it may change while its league does not."""
    return request.method == "GET" and bool(request.headers.get(SEEN_HEADER))


def answer_poll(
    request: HttpRequest, league: League, draw: Callable[[], HttpResponseBase]
) -> HttpResponseBase:
    """After a change, every open page asks at once. Visitors share one drawing of each page."""
    page = [league.version, request.build_absolute_uri()]
    key = "poll:" + hashlib.sha256(ascii(page).encode()).hexdigest()
    if _is_anyone(request) and (shared := cache.get(key)):
        return shared
    if not _drawing.acquire(blocking=False):
        return HttpResponse(status=204)  # The page keeps its old version, and so asks again.
    try:
        response = draw()
        if response.status_code == 200 and not response.streaming and _is_anyone(request):
            cache.set(key, response, SECONDS_SHARED)
        return response
    finally:
        _drawing.release()


def _is_anyone(request: HttpRequest) -> bool:
    """Whether nothing sets this visitor's page apart: no session, and no form's token drawn."""
    return request.session.is_empty() and not request.META.get("CSRF_COOKIE_NEEDS_UPDATE")
