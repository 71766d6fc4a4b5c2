"""The panel about backups on the owner's page."""

from typing import Any

from django import template

from config.backups.automatic import EVERY, automatic_backups
from core.backups import KEEP_FOR, backups_are_automatic

register = template.Library()


@register.inclusion_tag("accounts/site_backups.html")
def backups_panel() -> dict[str, Any]:
    latest = next(iter(automatic_backups()), None) if backups_are_automatic() else None
    return {
        "are_automatic": backups_are_automatic(),
        "latest": latest,
        # A backup is due after a day, and is then tried every few minutes.
        "is_overdue": latest is None or latest.age > 1.1 * EVERY,
        "days_kept": KEEP_FOR.days,
    }
