from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from config.backups.reading import Backup
from config.backups.restoring import restore, site_has_data
from core.errors import Refusal
from jobs.commands import StandaloneCommand


class Command(StandaloneCommand):
    help = "Make this site what it was in a backup. Stop the site and its workers first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="Delete what the site has now.")
        parser.add_argument("--check", action="store_true", help="Only check the file.")

    def handle(self, *, file: Path, replace: bool, check: bool, **options: Any) -> None:
        with file.open("rb") as opened:
            backup = Backup(opened)
            if not (check or replace) and site_has_data():
                raise Refusal(
                    "This site already has leagues or accounts. "
                    "To delete them all and put the backup in their place, add --replace."
                )
            backup.check()
            if not check:
                restore(backup, self.progress)
        about = f"{backup.manifest.contents}, as of {backup.manifest.made_at:%Y-%m-%d %H:%M %Z}"
        self.stdout.write(
            f"The backup is sound. It has {about}." if check else f"Restored {about}."
        )
