"""Reading settings from the environment, so that a mistyped one is named in a line."""

import os
import re

from django.core.exceptions import ImproperlyConfigured


def checked(name: str, pattern: str, example: str) -> str:
    """Empty where it is not set. The message leaves out the value, which may hold a password."""
    value = os.environ.get(name, "")
    if value and not re.fullmatch(pattern, value, re.IGNORECASE):
        raise ImproperlyConfigured(f"{name} must be like {example}.")
    return value


def whole_number(name: str, default: int) -> int:
    return int(checked(name, r"[1-9][0-9]{0,8}", f"{default}, in digits alone") or default)
