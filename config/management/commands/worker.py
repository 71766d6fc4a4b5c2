from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from config.celery import app
from config.processes import exit_with_supervisor, supervise, worker_arguments
from core.signals import warming_up
from jobs.caretaker import taking_care
from jobs.models import Queue

# One job at a time, and none of the chatter between workers that needs a broker with fanout.
CELERY_OPTIONS = ["--pool=solo", "--without-gossip", "--without-mingle", "--without-heartbeat"]


class Command(BaseCommand):
    help = "Run Celery workers: one for each queue, or one for the queue given."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--queue", choices=Queue.values)

    def handle(self, *, queue: str | None, **options: Any) -> None:
        if queue is None:
            supervise([worker_arguments(name) for name in Queue.values])
            return
        exit_with_supervisor()
        warming_up.send(sender=None)
        with taking_care(queue):
            app.worker_main(["--quiet", "worker", f"--queues={queue}", *CELERY_OPTIONS])
