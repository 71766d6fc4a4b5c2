from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from config.processes import supervise
from config.workers import WORKERS, run_worker
from jobs.models import Queue


class Command(BaseCommand):
    help = "Run Celery workers: one for each queue, or one for the queue given."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--queue", choices=Queue.values)

    def handle(self, *, queue: str | None, **options: Any) -> None:
        if queue:
            run_worker(queue)
        else:
            supervise(WORKERS)
