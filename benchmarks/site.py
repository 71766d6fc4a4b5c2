"""A scratch site for benchmarks that need a database. Import this before any model."""

import atexit
import os
import shutil
import tempfile

from config.cli import set_up_django

os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
os.environ["TILTYARD_DATA"] = tempfile.mkdtemp(prefix="tiltyard-benchmarks-")
os.environ["TILTYARD_URL"] = ""
# Any other servers than those of .ci/with-stack may hold a real site.
if not os.environ.get("TILTYARD_STACK_IS_SCRATCH"):
    os.environ["DATABASE_URL"] = os.environ["REDIS_URL"] = ""
atexit.register(shutil.rmtree, os.environ["TILTYARD_DATA"], ignore_errors=True)

set_up_django()

from config.startup import migrate_if_due  # noqa: E402

migrate_if_due()
