"""The ASGI application, which `serve` runs."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse
from django.http.request import HttpHeaders

from config import wsgi
from config.gateway.application import Gateway
from config.gateway.requests import Environ
from core.middleware import PRIVATE
from leagues.live import SEEN_HEADER, is_current

SEEN = HttpHeaders.to_wsgi_name(SEEN_HEADER)


def handler(environ: Environ, start_response: Callable[..., Any]) -> Any:
    """Answer a poll with no news before any middleware, as most of a hall's requests are."""
    if environ["REQUEST_METHOD"] == "GET" and environ.get(SEEN) and is_current(environ[SEEN]):
        return HttpResponse(status=204, headers={"Cache-Control": PRIVATE})
    return wsgi.application(environ, start_response)


application = Gateway(handler)
