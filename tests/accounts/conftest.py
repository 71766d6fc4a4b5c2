import threading
from types import SimpleNamespace

import pytest
from django.core.cache import caches

from accounts.models import Site
from config.providers import sign_in_providers
from core import rates
from tests.support.openid import CLIENT_ID, CLIENT_SECRET, OpenIDProvider


@pytest.fixture(autouse=True)
def _nothing_is_spent(monkeypatch):
    """No code has been used, and the period of the rate limits does not end."""
    monkeypatch.setattr(rates, "time", SimpleNamespace(time=lambda: 0))
    for cache in caches.all():
        cache.clear()


@pytest.fixture
def open_site(owner):
    Site(pk=1, sign_up=Site.SignUp.ANYONE).save()


@pytest.fixture
def configure(settings, monkeypatch):
    """`configure(GOOGLE_CLIENT_ID=...)` sets the providers' variables, as an owner would."""

    def apply(public_url="http://testserver", **variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"TILTYARD_{name}", value)
        settings.PUBLIC_URL = public_url
        settings.SOCIALACCOUNT_PROVIDERS = sign_in_providers(public_url)

    return apply


@pytest.fixture
def start_provider(configure):
    started = []

    def start():
        started.append(server := OpenIDProvider())
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        server.person = {"sub": "7", "preferred_username": "ana"}
        server.person |= {"email": "ana@example.org", "email_verified": True}
        client = {"OIDC_CLIENT_ID": CLIENT_ID, "OIDC_CLIENT_SECRET": CLIENT_SECRET}
        configure(OIDC_URL=server.url, OIDC_NAME="Club ID", **client)
        return server

    yield start
    for server in started:
        server.shutdown()
        server.server_close()


@pytest.fixture
def provider(start_provider):
    return start_provider()
