from argparse import ArgumentParser
from typing import Any

from core.errors import Refusal
from leagues.management.new_leagues import LeagueCreatingCommand
from leagues.services.leagues import find_discipline, find_league
from ratings.settings.services import configure, settings_of


class Command(LeagueCreatingCommand):
    help = "Change rating settings and replay. With no KEY=VALUE, list the settings."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("pairs", nargs="*", metavar="KEY=VALUE")
        parser.add_argument("--discipline")

    def handle(
        self, *, league: str, pairs: list[str], discipline: str | None, public: bool, **_: Any
    ) -> None:
        if values := dict(map(_split, pairs)):
            with self.league_to_fill(league, public=public, discipline=discipline) as into:
                configure(find_discipline(into, discipline), values)
        chosen = find_discipline(find_league(league), discipline)
        for key, value in settings_of(chosen).values().items():
            if key in values or not values:
                self.stdout.write(f"{key}={value if isinstance(value, str) else f'{value:.15g}'}")


def _split(pair: str) -> tuple[str, str]:
    key, equals, value = pair.partition("=")
    if not equals:
        raise Refusal(f"Write “{pair}” as KEY=VALUE, such as elo.k=24.")
    return key.strip(), value.strip()
