"""The Celery app."""

import warnings

from celery import Celery
from celery.exceptions import SecurityWarning
from kombu.transport.sqlalchemy import Transport

# The embedded transport raises if this is given as an option.
Transport.polling_interval = 0.1

# Celery warns against running as root because of pickled messages, and we accept only JSON.
warnings.filterwarnings("ignore", category=SecurityWarning)

app = Celery("tiltyard")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
