from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme


def public_url(request: HttpRequest, path: str) -> str:
    """An address that can be sent to someone else."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def previous_page(request: HttpRequest) -> str:
    """The page of this site that the request came from, or else the front page."""
    referrer = request.headers.get("Referer", "")
    ours = {request.get_host(), urlsplit(settings.PUBLIC_URL).netloc}
    return referrer if url_has_allowed_host_and_scheme(referrer, ours) else "/"
