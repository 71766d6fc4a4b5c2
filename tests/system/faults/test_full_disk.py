"""With no room on the disk, a page gives 503 and a command one line, and nothing is left."""

import random
import resource
import shutil
from contextlib import contextmanager

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from core.outages import DISK_FULL, database_outage
from exchange.models import ArchiveUpload, Upload
from jobs.models import Job
from leagues.models import League
from leagues.services.players import players_named
from tests.support.processes import database_url, manage
from tests.support.random_leagues import archive_of, arrive

pytestmark = pytest.mark.django_db(transaction=True)

KB, MB = 2**10, 2**20


def limit_files(size):
    """To a process, a limit on the size of its files is what a full disk is."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


@contextmanager
def room_for(size):
    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
    limit_files(size)
    try:
        yield
    finally:
        limit_files(resource.RLIM_INFINITY)


@pytest.fixture
def large_league(league):
    rng = random.Random(0)
    players_named(league, [rng.randbytes(40).hex() for _ in range(1500)])


@pytest.fixture
def client(owner, signed_in):
    client = signed_in(owner)
    client.raise_request_exception = False
    return client


# Django keeps an upload of 2 MB in memory, and one of 3 MB in a temporary file.
@pytest.mark.parametrize("size", [2 * MB, 3 * MB])
@pytest.mark.parametrize("address", ["/import-league/", "/l/club/import/"])
def test_an_upload_that_does_not_fit_gets_503(league, client, address, size):
    if size == 2 * MB and connection.vendor != "sqlite":
        pytest.skip("The limit does not reach PostgreSQL's disk.")
    file = SimpleUploadedFile("large.csv", b"winner,loser\n" + b"Ana,Ben\n" * (size // 8))
    with room_for(MB):
        answer = client.post(address, {"file": file, "kind": "results"})
    assert answer.status_code == 503
    assert "disk" in answer.text
    assert [model.objects.count() for model in (ArchiveUpload, Upload, Job)] == [0, 0, 0]


@pytest.mark.parametrize("address", ["/l/club/archive.json", "/site/backup.zip"])
def test_a_download_that_cannot_be_written_gets_503(
    large_league, client, address, settings, tmp_path
):
    settings.DATA_DIR = tmp_path  # Which has no automatic backup to give.
    with room_for(64 * KB):
        answer = client.get(address)
    assert (answer.status_code, "no room left on the disk" in answer.text) == (503, True)
    assert client.get(address).status_code == 200


def test_an_archive_that_would_fill_the_disk_is_not_begun(league, monkeypatch):
    """A disk that it had filled would have no room to erase it again."""
    if connection.vendor != "sqlite":
        pytest.skip("The room on PostgreSQL's disk cannot be seen from here.")
    archive, usage = archive_of(league), shutil.disk_usage(".")
    connection.cursor().execute("VACUUM")
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage._replace(free=MB))
    with pytest.raises(OSError, match="No space left") as failure:
        arrive(archive)
    assert database_outage(failure.value) == DISK_FULL
    assert League.objects.count() == 1


@pytest.mark.parametrize("arguments", [["backup"], ["export_league", "club"]])
def test_a_command_says_so_in_one_line_and_leaves_nothing(large_league, tmp_path, arguments):
    outcome = manage(
        *arguments,
        tmp_path / "out",
        environment={"DATABASE_URL": database_url(), "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: limit_files(40 * KB),
    )
    assert outcome.returncode == 1
    assert outcome.stderr.endswith("out cannot be written: File too large.\n")
    assert outcome.stderr.count("\n") == 1
    assert list(tmp_path.iterdir()) == []
