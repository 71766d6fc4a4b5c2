"""What commands do to a data directory on SQLite, whichever database the other tests use."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from config.backups.reading import Backup
from tests.support.processes import MANAGE, manage
from tests.support.sites import UNSET
from tests.system.released.site import released_migrations, unpacked

# Nothing can be made below a file, not even by root.
NO_HOME = dict.fromkeys(["HOME", "XDG_CACHE_HOME"], f"{os.devnull}/home")
KERNEL = """
from core.compiled import inlined, lean, lean_step

@lean_step
def twice(number):
    return 2 * number

@inlined
def next_after(number):
    return number + 1

@lean
def kernel(number):
    return next_after(twice(number))

print(kernel(20))
"""


@pytest.fixture
def released_data(tmp_path):
    """As the released systemd unit left it: open to every user of the machine."""
    data = tmp_path / "data"
    data.mkdir()
    (data / "tiltyard.sqlite3").write_bytes(unpacked("tiltyard.sqlite3"))
    for name in ("tiltyard.sqlite3", "tiltyard.sqlite3-lock", "broker.sqlite3"):
        (data / name).touch()
        (data / name).chmod(0o644)
    return data


def run(data, *arguments, command=MANAGE, **environment):
    environment |= UNSET | {"TILTYARD_DATA": str(data)}
    outcome = manage(*arguments, environment=environment, command=command, umask=0o022)
    assert outcome.returncode == 0, outcome.stderr
    return outcome


def open_to_others(directory):
    return [path for path in directory.rglob("*") if path.stat().st_mode & 0o077]


def test_each_commit_is_synced_and_new_files_are_private(tmp_path):
    data = tmp_path / "data"
    data.mkdir(mode=0o777)
    look = (
        "from django.db import connection; from django.conf import settings;"
        "print(*connection.cursor().execute('PRAGMA synchronous').fetchone());"
        "print({oct(path.stat().st_mode) for path in settings.DATA_DIR.iterdir()})"
    )
    full, private = "2", "{'0o100600'}"
    assert run(data, "shell", "--no-imports", "-c", look).stdout.split() == [full, private]


@pytest.mark.parametrize("arguments", [["migrate"], ["export_league", "club", "{}/club.json"]])
def test_an_upgrade_is_backed_up_first_and_leaves_every_file_private(released_data, arguments):
    run(released_data, *(argument.format(released_data) for argument in arguments))

    [made] = released_data.glob("backups/*.zip")
    with made.open("rb") as file:
        backup = Backup(file)
        backup.check()
    assert backup.manifest.migrations == sorted(released_migrations())
    with closing(sqlite3.connect(released_data / "tiltyard.sqlite3")) as database:
        [(migrations,)] = database.execute("SELECT count(*) FROM django_migrations")
        [(matches,)] = database.execute("SELECT count(*) FROM tournaments_match")
    assert migrations > len(released_migrations())
    assert backup.manifest.tables["tournaments_match"].rows == matches
    assert open_to_others(released_data) == []


def test_a_backup_needs_neither_a_home_nor_numba(released_data, tmp_path):
    listing_imports = [sys.executable, "-X", "importtime", MANAGE[1]]
    outcome = run(released_data, "backup", tmp_path / "b.zip", command=listing_imports, **NO_HOME)
    assert outcome.stdout.startswith("Backed up 3 leagues")
    assert " django.db\n" in outcome.stderr
    assert "numba" not in outcome.stderr


@pytest.mark.parametrize("has_data_directory", [True, False])
def test_compiled_code_runs_for_a_user_with_no_home(tmp_path, has_data_directory):
    (tmp_path / "kernel.py").write_text(KERNEL)
    (tmp_path / "__pycache__").touch()  # As in an installation that the user cannot write.
    data = {"TILTYARD_DATA": str(tmp_path / "data") if has_data_directory else ""}
    environment = (
        os.environ | NO_HOME | data | {"PYTHONPATH": str(MANAGE[1]).removesuffix("manage.py")}
    )
    printed = subprocess.check_output([sys.executable, tmp_path / "kernel.py"], env=environment)
    assert printed.split() == [b"41"]
    assert bool(list(tmp_path.glob("data/cache/**/*.nbc"))) == has_data_directory
