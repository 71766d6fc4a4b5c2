"""A scratch site for benchmarks that need a database. Import this before any model."""

import atexit
import os
import shutil
import tempfile

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
os.environ["TILTYARD_DATA"] = tempfile.mkdtemp(prefix="tiltyard-benchmarks-")
for name in ("DATABASE_URL", "REDIS_URL", "TILTYARD_URL"):
    os.environ.pop(name, None)
atexit.register(shutil.rmtree, os.environ["TILTYARD_DATA"], ignore_errors=True)

django.setup()

from config.startup import migrate_if_due  # noqa: E402

migrate_if_due()
