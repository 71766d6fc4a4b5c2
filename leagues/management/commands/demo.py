from typing import Any

from jobs.commands import StandaloneCommand
from leagues.demo.leagues import create_demo_leagues


class Command(StandaloneCommand):
    help = "Create the demo leagues, from made-up results. An earlier demo is replaced."

    def handle(self, **options: Any) -> None:
        for league in create_demo_leagues(self.progress):
            self.stdout.write(f"{league}: {league.get_absolute_url()}")
