"""The providers of single sign-on that the environment names, as django-allauth takes them."""

from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from config.environment import checked, text

# An ID token is trusted for the connection that it came by, so that must be private.
ISSUER = r"(https://[^/?#@\s]+|http://(localhost|127\.0\.0\.1)(:\d+)?)(/[^?#\s]*)?"


def sign_in_providers(public_url: str) -> dict[str, dict[str, Any]]:
    found = {}
    issuer = checked("TILTYARD_OIDC_URL", ISSUER, "https://id.example.org").rstrip("/")
    if client := _client("OIDC", "URL"):
        name = text("TILTYARD_OIDC_NAME") or urlsplit(issuer).hostname
        app = client | {"provider_id": "oidc", "name": name, "settings": {"server_url": issuer}}
        found["openid_connect"] = {"APP": app, "OAUTH_PKCE_ENABLED": True}
    if client := _client("GOOGLE"):
        found["google"] = {"APP": client, "OAUTH_PKCE_ENABLED": True}
    if client := _client("DISCORD"):
        found["discord"] = {"APP": client}
    if found and not public_url:
        raise ImproperlyConfigured("Set TILTYARD_URL as well, for single sign-on to come back to.")
    return found


def _client(provider: str, *more: str) -> dict[str, Any]:
    """Read a provider's credentials. Its variables must be set all together, or not at all."""
    names = [f"TILTYARD_{provider}_{part}" for part in ("CLIENT_ID", "CLIENT_SECRET", *more)]
    missing = [name for name in names if not text(name)]
    if missing and missing != names:
        raise ImproperlyConfigured(f"Set {' and '.join(missing)} as well.")
    return {} if missing else {"client_id": text(names[0]), "secret": text(names[1])}
