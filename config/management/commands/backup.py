from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from config.backups.writing import back_up
from jobs.commands import StandaloneCommand


class Command(StandaloneCommand):
    help = "Write the whole site to one file. The site can go on running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="An earlier backup of this name is replaced.")

    def handle(self, *, file: Path, **options: Any) -> None:
        manifest = back_up(file, self.progress)
        self.stdout.write(f"Backed up {manifest.contents} to {file}.")
