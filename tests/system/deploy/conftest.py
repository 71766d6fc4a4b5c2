from types import SimpleNamespace

import pytest
from django.core.cache import caches

from core import rates


@pytest.fixture
def clock(monkeypatch):
    """The clock of the rate limits stands still at the start of a period, with nothing spent."""
    clock = SimpleNamespace(seconds=0)
    monkeypatch.setattr(rates, "time", SimpleNamespace(time=lambda: clock.seconds))
    for cache in caches.all():
        cache.clear()
    return clock
