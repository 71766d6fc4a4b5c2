from types import SimpleNamespace

import pytest
from django.core.cache import cache

from core import rates


@pytest.fixture
def clock(monkeypatch):
    """The clock of the rate limits stands still at the start of a period, with nothing spent."""
    clock = SimpleNamespace(seconds=0)
    monkeypatch.setattr(rates, "time", SimpleNamespace(time=lambda: clock.seconds))
    cache.clear()
    return clock
