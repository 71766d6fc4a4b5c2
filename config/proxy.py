"""A request as it reached the HTTPS proxy in front of the site."""

from contextlib import suppress
from ipaddress import ip_address

from django.http import HttpRequest, HttpResponse

from core.middleware import Handler


def behind_proxy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        # Without this, a proxy that names no protocol would be redirected to itself for ever.
        request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        # Our proxy adds the last address. Any before it are only the client's word.
        client = request.META.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2]
        with suppress(ValueError):
            request.META["REMOTE_ADDR"] = str(ip_address(client.strip().partition("%")[0]))
        return get_response(request)

    return middleware
