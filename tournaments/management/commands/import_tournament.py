from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from core.errors import Refusal
from jobs.commands import StandaloneCommand
from tournaments.exchange.other_tools import MAX_TOURNAMENT_BYTES
from tournaments.models import Discipline
from tournaments.services.leagues import find_discipline, find_league, league_to_be
from tournaments.services.other_tools.importing import import_tournament, read_for


class Command(StandaloneCommand):
    help = "Imports a tournament from Challonge's JSON or a FIDE TRF, with its pairings."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("league", help="The league's slug. It is created if there is none.")
        parser.add_argument("file", type=Path)
        parser.add_argument("--discipline", default="", help="By default, the league's first.")

    def handle(self, *, league: str, file: Path, discipline: str, **options: Any) -> None:
        with file.open("rb") as opened:
            data = opened.read(MAX_TOURNAMENT_BYTES + 1)
        imported = read_for(_as_it_will_be(league, discipline), data)
        into = find_league(league, create=True, discipline=discipline)
        arrival = import_tournament(find_discipline(into, discipline, create=True), imported)
        for note in arrival.notes:
            self.stderr.write(note, str)
        self.stdout.write(arrival.outcome)


def _as_it_will_be(slug: str, discipline: str) -> Discipline:
    """What is new stays unsaved while the file is read, which holds no lock and may be refused."""
    league = league_to_be(slug)
    if league.pk:
        with suppress(Refusal):
            return find_discipline(league, discipline)
    return Discipline(league=league)
