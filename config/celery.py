"""The Celery app."""

import warnings
from typing import Any

from celery import Celery
from celery.exceptions import SecurityWarning
from django.conf import settings
from django.dispatch import receiver

from core.hooks import warming_up

# Celery warns against running as root because of pickled messages, and we accept only JSON.
warnings.filterwarnings("ignore", category=SecurityWarning)

app = Celery("tiltyard")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()


@receiver(warming_up)
def load_embedded_broker(**kwargs: Any) -> None:
    """Import the embedded broker only now, since SQLAlchemy is slow to import."""
    if not settings.REDIS_URL:
        from kombu.transport.sqlalchemy import Transport

        Transport.polling_interval = 0.1  # The transport raises if this is given as an option.
