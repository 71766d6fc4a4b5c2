"""The base of Tiltyard's management commands."""

import json
from typing import Any

from django.core.management import BaseCommand, CommandError

from core.errors import Refusal
from core.messages import Text
from jobs.runner import run_jobs_inline


class StandaloneCommand(BaseCommand):
    """Finishes its own jobs with no worker running, and shows a refusal without a traceback."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            with run_jobs_inline():
                return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from refusal
        except OSError as error:
            if error.filename is None:
                raise
            raise CommandError(f"{error.filename}: {error.strerror}.") from error

    def progress(self, done: int, total: int, note: Text = "") -> None:
        """Show progress on a terminal, in one line that is rewritten in place."""
        if self.stderr.isatty() and total:
            ending = "\n" if done >= total else ""
            self.stderr.write(f"\r\033[K{done / total:4.0%} {note}", str, ending=ending)

    def write_json(self, value: Any) -> None:
        self.stdout.write(json.dumps(value, indent=2, ensure_ascii=False))
