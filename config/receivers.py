from typing import Any

from django.dispatch import receiver

from accounts.hooks import site_panels


@receiver(site_panels)
def backups_panel(**kwargs: Any) -> str:
    return "config/_backups_panel.html"
