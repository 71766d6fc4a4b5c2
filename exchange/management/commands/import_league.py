from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from core.errors import Refusal
from exchange.archive.services.importing import import_league
from jobs.commands import StandaloneCommand

MAX_ARCHIVE_BYTES = 1024**3


class Command(StandaloneCommand):
    help = "Makes a new league from a file that export_league wrote."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--slug", help="The new league's address. By default, the one it had.")

    def handle(self, *, file: Path, slug: str | None, **options: Any) -> None:
        if file.stat().st_size > MAX_ARCHIVE_BYTES:
            raise Refusal(f"An archive can be at most {MAX_ARCHIVE_BYTES >> 30} GB.")
        try:
            contents = import_league(
                file.read_bytes(), address=lambda archived: slug or archived, progress=self.progress
            )
        except Refusal as refusal:
            if refusal.field == "slug":
                refusal.details.append("Choose another address with --slug.")
            raise
        league = contents.league
        self.stdout.write(f"Imported {league} at /l/{league.slug}/, with {contents.summary}.")
