from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from core.middleware import Handler


def league_time_zone(get_response: Handler) -> Handler:
    """Entering a league activates its time zone, which must not reach the thread's next request."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(None):
            return get_response(request)

    return middleware
