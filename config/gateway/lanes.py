"""The threads that run Django, in a lane for each kind of work, so that none crowds out another."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from typing import Any

from config.gateway.requests import Environ
from config.gateway.right_of_way import RightOfWay
from core.middleware import SAFE_METHODS
from leagues.live import MOST_DRAWN_AT_ONCE, SEEN, is_visitor


class Lane:
    """Threads that take work in the order that it came. Work that is waiting holds no thread."""

    def __init__(
        self, name: str, threads: int, manner: Callable[[], AbstractContextManager[None]]
    ) -> None:
        self._threads, self._manner = ThreadPoolExecutor(threads, name), manner

    def run(self, function: Callable[..., Any], *arguments: Any) -> asyncio.Future[Any]:
        def work() -> Any:
            with self._manner():
                return function(*arguments)

        return asyncio.get_running_loop().run_in_executor(self._threads, work)


class Lanes:
    """Each thread has a database connection."""

    def __init__(self) -> None:
        way = RightOfWay()
        self.accounts = Lane("account", 6, way.taken)
        self.visitors = Lane("visitor", 4, way.yielded)
        # One query tells whether a poll has news. Those that have are drawn, the stalest first.
        self.checks = Lane("check", 1, way.yielded)
        self.polls = Lane("poll", MOST_DRAWN_AT_ONCE, way.yielded)
        self.downloads = Lane("download", 2, way.yielded)

    def of(self, environ: Environ) -> Lane:
        if environ["REQUEST_METHOD"] not in SAFE_METHODS:
            return self.accounts
        if SEEN in environ:
            return self.polls
        return self.visitors if is_visitor(environ) else self.accounts
