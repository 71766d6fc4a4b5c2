"""The Celery app."""

from celery import Celery
from kombu.transport.sqlalchemy import Transport

# The embedded transport raises if this is given as an option.
Transport.polling_interval = 0.1

app = Celery("tiltyard")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
