from argparse import ArgumentParser
from contextlib import nullcontext
from typing import Any

from django.db import transaction

from core.errors import Refusal
from jobs.commands import StandaloneCommand
from ratings.services.settings import configure, settings_of
from tournaments.models import League
from tournaments.services.leagues import find_discipline, find_league


class Command(StandaloneCommand):
    help = "Change rating settings and replay. With no KEY=VALUE, list the settings."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("league")
        parser.add_argument("pairs", nargs="*", metavar="KEY=VALUE")
        parser.add_argument("--discipline")

    def handle(self, *, league: str, pairs: list[str], discipline: str | None, **_: Any) -> None:
        values = dict(map(_split, pairs))
        # A league that is made for settings which are then refused does not stay.
        is_new = not League.objects.filter(slug=league).exists()
        with transaction.atomic() if is_new else nullcontext():
            found = find_league(league, create=bool(values), discipline=discipline)
            chosen = find_discipline(found, discipline)
            if values:
                configure(chosen, values)
        for key, value in settings_of(chosen).values().items():
            if key in values or not values:
                self.stdout.write(f"{key}={value if isinstance(value, str) else f'{value:.15g}'}")


def _split(pair: str) -> tuple[str, str]:
    key, equals, value = pair.partition("=")
    if not equals:
        raise Refusal(f"Write “{pair}” as KEY=VALUE, such as elo.k=24.")
    return key.strip(), value.strip()
