from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from core.middleware import Handler


def league_time_zone(get_response: Handler) -> Handler:
    """Reset the time zone after each request, since entering a league activates its own."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(None):
            return get_response(request)

    return middleware
