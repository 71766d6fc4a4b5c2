"""The broker, whose only work is to wake workers. The site goes on without it."""

import sqlite3
from contextlib import closing

from celery import current_app
from django.conf import settings

from core.outages import CircuitBreaker

WORK_TASK = "jobs.work"

_breaker = CircuitBreaker("The broker")


def wake(queue: str) -> None:
    """Ask a worker to look at a queue.

    A call that is lost does no harm: the job is saved, and a maintenance thread will find it.
    """
    if _breaker.is_closed:
        with _breaker.opened_by(Exception), current_app.connection_or_acquire() as connection:
            connection.ensure_connection(max_retries=0)  # Sending would try for several seconds.
            current_app.send_task(
                WORK_TASK,
                [queue],
                queue=queue,
                connection=connection,
                retry=False,
                ignore_result=True,
            )


def answers() -> bool:
    with _breaker.opened_by(Exception), current_app.connection_for_write() as connection:
        connection.ensure_connection(max_retries=0)
        return True
    return False


def delete_delivered_messages() -> None:
    """Delete the embedded broker's delivered messages, which it only marks as such."""
    if not settings.REDIS_URL:
        with closing(sqlite3.connect(settings.BROKER_FILE)) as broker, broker:
            broker.execute("DELETE FROM kombu_message WHERE NOT visible")
