"""Reading settings from the environment, so that a mistyped one is named in a line.

Values are taken as they are. django-environ's own readers would take one that starts with `$` for
the name of another variable.
"""

import os
import re
from ipaddress import IPv4Network, IPv6Network, ip_network

from django.core.exceptions import ImproperlyConfigured


def text(name: str) -> str:
    return os.environ.get(name, "")


def checked(name: str, pattern: str, example: str) -> str:
    """Read a variable that must be empty or match. An error omits it, as it may be a password."""
    value = text(name)
    if value and not re.fullmatch(pattern, value, re.IGNORECASE):
        raise ImproperlyConfigured(f"{name} must be like {example}.")
    return value


def whole_number(name: str, default: int) -> int:
    return int(checked(name, r"[1-9][0-9]{0,8}", f"{default}, in digits alone") or default)


def networks(name: str, default: str = "") -> list[IPv4Network | IPv6Network]:
    written = text(name) or default
    try:
        return [ip_network(each.strip()) for each in written.split(",")] if written else []
    except ValueError:
        raise ImproperlyConfigured(f"{name} must be like 192.0.2.7,10.0.0.0/8.") from None
