from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from core.files import written_whole
from exchange.archive.services.exporting import export_league
from jobs.commands import StandaloneCommand
from leagues.services.leagues import find_league


class Command(StandaloneCommand):
    help = "Writes a whole league to one JSON file, without accounts or credentials."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("league", help="The league's slug.")
        parser.add_argument("file", type=Path, help="An earlier file of this name is replaced.")

    def handle(self, *, league: str, file: Path, **options: Any) -> None:
        found = find_league(league)
        with written_whole(file) as opened:
            contents = export_league(found, opened, self.progress)
        self.stdout.write(f"Exported {found} to {file}, with {contents.summary}.")
