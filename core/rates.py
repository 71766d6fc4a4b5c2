"""Limits on how often something may be done."""

import hashlib
import math
import time
from dataclasses import dataclass

from django.core.cache import cache

from core.errors import TooOften


@dataclass(frozen=True)
class Rate:
    """At most so many of `what` in each period of the clock. The cache keeps the count."""

    what: str
    most: int
    minutes: int

    def spend(self, who: object) -> None:
        seconds = self.minutes * 60
        period, elapsed = divmod(time.time(), seconds)
        key = "rate:" + hashlib.sha256(ascii([self.what, who, period]).encode()).hexdigest()
        try:
            count = cache.incr(key)
        except ValueError:
            count = 1
            cache.add(key, count, 2 * seconds)
        if count > self.most:
            wait = math.ceil(seconds - elapsed)
            raise TooOften(
                f"The limit is {self.most:,} {self.what} in {self.minutes} minutes. "
                f"Try again in {math.ceil(wait / 60)} min.",
                retry_after=wait,
            )
