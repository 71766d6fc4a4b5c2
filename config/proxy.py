"""A request as it reached the HTTPS proxy in front of the site."""

from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from core.middleware import Handler
from core.views import health


def behind_proxy(get_response: Handler) -> Handler:
    health_path = reverse("health")

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path == health_path:  # A load balancer asks each host by address, in plain HTTP.
            return health(request)
        # Without this, a proxy that names no protocol would be redirected to itself for ever.
        request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        with suppress(ValueError):
            peer = _address(request.META["REMOTE_ADDR"])
            if any(peer in network for network in settings.PROXY_NETWORKS):
                # Our proxy adds the last address. Any before it are only the client's word.
                client = request.META.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2]
                request.META["REMOTE_ADDR"] = str(_address(client))
        return get_response(request)

    return middleware


def _address(text: str) -> IPv4Address | IPv6Address:
    """Parse an address. A socket that listens on `::` gives an IPv4 one in IPv6's form."""
    address = ip_address(text.strip().partition("%")[0])
    return getattr(address, "ipv4_mapped", None) or address
