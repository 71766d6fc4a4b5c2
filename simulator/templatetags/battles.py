"""Filters for the pages of battles."""

import secrets

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString

from simulator.battles.forms.runs import TACTICS
from simulator.battles.presenters.arena import write_line
from simulator.battles.rules.wording import chance_in_words, count_in_words
from simulator.models.battles import HasScenario

register = template.Library()
register.filter("chance", chance_in_words)
register.filter("count", count_in_words)
register.filter("moves", write_line)
register.filter("tactic", lambda tactic: TACTICS[tactic].lower())


@register.filter
def url_to(source: HasScenario, action: str) -> str:
    """The address at which to copy, download, replay or explore a scenario or a run."""
    return reverse(f"{action}_{source.url_name}", args=[source.key])


@register.simple_tag
def fresh_seed() -> int:
    return secrets.randbelow(1_000_000)


@register.filter
def in_full(count: int) -> str:
    """Every digit, with a place to break the line after each comma."""
    return SafeString(f"{count:,d}".replace(",", ",<wbr>"))


@register.filter
def plural_s(count: int) -> str:
    """In place of `pluralize`, which fails on a count of futures that is too large for a float."""
    return "" if count == 1 else "s"


@register.filter
def fine_percent(share: float) -> str:
    """A percentage with enough digits to tell the ends of an interval apart."""
    return f"{share:.2%}" if 0.01 < share < 0.99 or share in (0, 1) else f"{share:.5%}"
