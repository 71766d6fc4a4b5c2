"""The cache that processes share. It holds JSON, in a Redis that the site can do without."""

import json
from collections.abc import Callable
from typing import Any

from django.core.cache import cache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

from core.outages import CircuitBreaker
from core.serialisation import Value, dump, load

_breaker = CircuitBreaker("The cache")
_memory = LocMemCache(__name__, {})


def cached(kind: type[Value], key: str, seconds: int, compute: Callable[[], Value]) -> Value:
    """The value under this key, which is computed and kept if it is not there."""
    if (stored := cache.get(key)) is None:
        cache.set(key, stored := dump(compute()), seconds)
    return load(kind, stored)


def _or_in_memory(name: str) -> Callable[..., Any]:
    def method(self: RedisCache, *args: Any, **kwargs: Any) -> Any:
        if _breaker.is_closed:
            with _breaker.opened_by(RedisError):
                return getattr(RedisCache, name)(self, *args, **kwargs)
        return getattr(_memory, name)(*args, **kwargs)

    return method


class RedisOrMemoryCache(RedisCache):
    """A Redis cache that falls back on each process's memory while Redis is down."""

    add = _or_in_memory("add")
    clear = _or_in_memory("clear")
    delete = _or_in_memory("delete")
    delete_many = _or_in_memory("delete_many")
    get = _or_in_memory("get")
    get_many = _or_in_memory("get_many")
    has_key = _or_in_memory("has_key")
    incr = _or_in_memory("incr")
    set = _or_in_memory("set")
    set_many = _or_in_memory("set_many")
    touch = _or_in_memory("touch")


class JSONSerializer:
    """Stores JSON. With pickles, whoever could write to Redis could run code here."""

    dumps = staticmethod(json.dumps)
    loads = staticmethod(json.loads)
