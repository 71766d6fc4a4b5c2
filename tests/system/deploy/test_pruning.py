import sqlite3
from contextlib import closing
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone
from kombu import Connection

from core.hooks import housekeeping
from core.models import IdempotencyRecord
from jobs.broker import delete_delivered_messages
from jobs.models import Job, Worker


def ago(days):
    return timezone.now() - timedelta(days=days)


def job(name, days=None, parent=None):
    ending = {} if days is None else {"state": Job.State.DONE, "finished_at": ago(days)}
    return Job.objects.create(task=name, parent=parent, created_at=ago(100), **ending)


def test_old_rows_go_and_those_in_use_stay(db):
    job("chunk of old", 31, job("old", 31))
    job("chunk of recent", 2, job("recent", 2))
    job("chunk of new", 0, job("new", 0))
    job("chunk of unfinished", 40, job("unfinished"))
    for name, days in [("old", 2), ("new", -1)]:
        Session.objects.create(session_key=name, expire_date=ago(days))
        Worker.objects.create(host=name, pid=1, seen_at=ago(days))
        IdempotencyRecord.objects.create(key=name)
        IdempotencyRecord.objects.filter(key=name).update(created_at=ago(days))

    housekeeping.send(sender=None)

    kept = {"recent", "new", "chunk of new", "unfinished", "chunk of unfinished"}
    assert set(Job.objects.values_list("task", flat=True)) == kept
    assert (
        Session.objects.get().pk
        == Worker.objects.get().host
        == IdempotencyRecord.objects.get().key
        == "new"
    )


def test_the_embedded_broker_keeps_only_undelivered_messages(settings, tmp_path):
    settings.REDIS_URL, settings.BROKER_FILE = "", tmp_path / "broker.sqlite3"
    with Connection(f"sqla+sqlite:///{settings.BROKER_FILE}") as broker:
        queue = broker.SimpleQueue("quick", no_ack=True)
        queue.put("first")
        queue.put("second")
        queue.get_nowait()
        delete_delivered_messages()
        with closing(sqlite3.connect(settings.BROKER_FILE)) as file:
            assert file.execute("SELECT count(*) FROM kombu_message").fetchone() == (1,)
        assert queue.get_nowait().payload == "second"
