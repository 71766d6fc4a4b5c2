"""Filters for the pages of battles."""

from django import template

from simulator.battle.wording import chance_in_words, count_in_words
from simulator.display.arena import write_line
from simulator.forms.runs import TACTICS

register = template.Library()
register.filter("chance", chance_in_words)
register.filter("count", count_in_words)
register.filter("moves", write_line)
register.filter("tactic", lambda tactic: TACTICS[tactic].lower())


@register.filter
def in_full(count: int) -> str:
    """Every digit. `intcomma` gives up on separators past 200 of them."""
    return f"{count:,}"


@register.filter
def fine_percent(share: float) -> str:
    """A percentage with enough digits to tell the ends of an interval apart."""
    return f"{share:.2%}" if 0.01 < share < 0.99 or share in (0, 1) else f"{share:.5%}"
