from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from core.middleware import Handler
from tournaments.models import League

SEEN_HEADER = "Tiltyard-Seen"


def unchanged_polls(get_response: Handler) -> Handler:
    """Answer a live page whose league has not changed, in one query and before any other work."""

    def middleware(request: HttpRequest) -> HttpResponse:
        seen = request.headers.get(SEEN_HEADER)
        if seen and League.objects.filter(version=seen).exists():
            return HttpResponse(status=204)
        return get_response(request)

    return middleware


def league_time_zone(get_response: Handler) -> Handler:
    """Entering a league activates its time zone, which must not reach the thread's next request."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(None):
            return get_response(request)

    return middleware
