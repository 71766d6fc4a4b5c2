import pytest
from django.db import connection

from core import write_lock


@pytest.mark.django_db(transaction=True)
def test_long_work_pauses_between_transactions_only_on_sqlite(play, monkeypatch):
    was_in_a_transaction = []
    monkeypatch.setattr(write_lock, "SECONDS_AT_A_STRETCH", 0)
    monkeypatch.setattr(
        write_lock.time, "sleep", lambda _: was_in_a_transaction.append(connection.in_atomic_block)
    )
    with write_lock.pausing_for_other_writers():
        play("Ana", "Ben")
        play("Ben", "Ana")
    assert was_in_a_transaction == ([False, False] if connection.vendor == "sqlite" else [])
