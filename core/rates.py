"""Limits on how often something may be done."""

import hashlib
import math
import time
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import BaseCache, caches

from core.errors import TooOften
from core.messages import Message, join, ngettext


@dataclass(frozen=True)
class Rate:
    """A limit on how often something is done in each period of the clock.

    `sentence` states the limit, with the placeholders `most` and `minutes`.

    Redis counts for all processes. Each counts for itself too, since Redis may lose what it holds.
    """

    sentence: Message
    most: int
    minutes: int

    def spend(self, who: object) -> None:
        """Count one more for `who`, and raise `TooOften` if that passes the limit."""
        seconds = self.minutes * 60
        period, elapsed = divmod(time.time(), seconds)
        key = "rate:" + hashlib.sha256(ascii([self.sentence, who, period]).encode()).hexdigest()
        counters = ["rates", "default"] if settings.REDIS_URL else ["rates"]
        if max(_count(caches[name], key, seconds) for name in counters) > self.most:
            raise self._refusal(math.ceil(seconds - elapsed))

    def _refusal(self, seconds_left: int) -> TooOften:
        limit = self.sentence % {"most": self.most, "minutes": self.minutes}
        count = math.ceil(seconds_left / 60)
        advice = ngettext("Try again in %(count)s min.", "Try again in %(count)s min.", count)
        return TooOften(join(" ", [limit, advice % {"count": count}]), retry_after=seconds_left)


def _count(cache: BaseCache, key: str, seconds: int) -> int:
    if cache.add(key, 1, 2 * seconds):
        return 1
    try:
        return cache.incr(key)
    except ValueError:  # Redis was emptied, or went down, between the two calls.
        return 1
