"""Limits on how often something may be done."""

import hashlib
import math
import time
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import BaseCache, caches

from core.errors import TooOften


@dataclass(frozen=True)
class Rate:
    """At most so many of `what` in each period of the clock.

    Redis counts for all processes. Each counts for itself too, since Redis may lose what it holds.
    """

    what: str
    most: int
    minutes: int

    def spend(self, who: object) -> None:
        seconds = self.minutes * 60
        period, elapsed = divmod(time.time(), seconds)
        key = "rate:" + hashlib.sha256(ascii([self.what, who, period]).encode()).hexdigest()
        counters = ["rates", "default"] if settings.REDIS_URL else ["rates"]
        if max(_count(caches[name], key, seconds) for name in counters) > self.most:
            wait = math.ceil(seconds - elapsed)
            raise TooOften(
                f"The limit is {self.most:,} {self.what} in {self.minutes} minutes. "
                f"Try again in {math.ceil(wait / 60)} min.",
                retry_after=wait,
            )


def _count(cache: BaseCache, key: str, seconds: int) -> int:
    if cache.add(key, 1, 2 * seconds):
        return 1
    try:
        return cache.incr(key)
    except ValueError:  # Redis was emptied, or went down, between the two calls.
        return 1
