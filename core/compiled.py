"""The one way in which hot loops are compiled."""

import hashlib
import inspect
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

ROOT = Path(__file__).parents[1]
_PACKAGE_IMPORT = re.compile(r"^from (\w+\.\w+)\.\w+ import", re.MULTILINE)
_LEAN = {"_nrt": False, "forceinline": True, "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """Compile on first call, and keep the machine code on disk.

    The code releases the interpreter lock, so that a job's heartbeat goes on beside it.
    """
    return _jit(function, inline="never")


def inlined(function: Function) -> Function:
    """Like `compiled`, for a small step that is worth copying into the loop that calls it."""
    return _jit(function, inline="always")


def lean(function: Function) -> Function:
    """Like `compiled`, for code that makes no arrays and so need not count references to them.

    Counting costs more than the arithmetic in a loop that hands many arrays to small steps.
    """
    return _jit(function, **_LEAN)


def lean_step(function: Function) -> Function:
    """A step of a `lean` kernel. It compiles quickly, and stays plain Python if Python calls it."""
    return cast(Function, register_jitable(error_model="numpy", **_LEAN)(function))


def _jit(function: Function, **options: Any) -> Function:
    numba.config.CACHE_DIR = _cache_directory(Path(inspect.getfile(function)).parent)
    jit = numba.njit(cache=True, nogil=True, error_model="numpy", **options)
    return cast(Function, jit(function))


@cache
def _cache_directory(package: Path) -> str:
    # numba notices an edit to a function's own file, but not to a file that it calls into.
    # Keying the cache on the whole package, and on the compiled packages that it imports from,
    # keeps an upgrade from running stale code.
    own = _source_of(package)
    imported = {ROOT.joinpath(*name.split(".")) for name in _PACKAGE_IMPORT.findall(own)}
    others = [_source_of(other) for other in sorted(imported - {package})]
    sources = own + "".join(source for source in others if f"from {__name__} import" in source)
    digest = hashlib.sha256(sources.encode()).hexdigest()
    return str(platformdirs.user_cache_path("tiltyard") / "compiled" / digest[:16])


def _source_of(package: Path) -> str:
    return "".join(source.read_text("utf-8") for source in sorted(package.glob("*.py")))
