from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management import call_command

from core.errors import Refusal
from exchange.other_tools.reader.files import MAX_TOURNAMENT_BYTES, holds_pgn
from exchange.other_tools.services.importing import discipline_to_fill, import_tournament, read_for
from leagues.management.new_leagues import LeagueCreatingCommand
from leagues.models import Discipline
from leagues.services.leagues import find_discipline, league_to_be


class Command(LeagueCreatingCommand):
    help = (
        "Imports a tournament from Challonge's JSON or a FIDE TRF, with its pairings. "
        "A PGN's games are imported as results."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path)
        parser.add_argument("--discipline", default="", help="By default, the league's first.")
        parser.add_argument(
            "--encoding", default="", help="Of a file that is not Unicode, such as cp1252."
        )

    def handle(self, *, league: str, file: Path, discipline: str, **options: Any) -> None:
        public, encoding = options["public"], options["encoding"]
        with file.open("rb") as opened:
            data = opened.read(MAX_TOURNAMENT_BYTES + 1)
        if holds_pgn(data):
            self._import_games(
                league, file, discipline=discipline, public=public, encoding=encoding
            )
            return
        imported = read_for(_as_it_will_be(league, discipline), data, encoding)
        with (
            self.league_to_fill(league, public=public, discipline=discipline) as into,
            discipline_to_fill(into, discipline) as chosen,
        ):
            outcome = import_tournament(chosen, imported)
        for note in outcome.notes:
            self.stderr.write(str(note), str)
        self.stdout.write(str(outcome.summary))

    def _import_games(self, league: str, file: Path, **options: Any) -> None:
        self.stderr.write("A PGN holds only games, so it is imported as by import_results.", str)
        call_command(
            "import_results", league, str(file), stdout=self.stdout, stderr=self.stderr, **options
        )


def _as_it_will_be(slug: str, discipline: str) -> Discipline:
    """What is new stays unsaved while the file is read, which holds no lock and may be refused."""
    league = league_to_be(slug)
    if league.pk:
        with suppress(Refusal):
            return find_discipline(league, discipline)
    return Discipline(league=league)
