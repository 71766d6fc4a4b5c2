from argparse import ArgumentParser

from tournaments.exchange.sheets.dates import DateOrder
from tournaments.management.sheets import SheetCommand
from tournaments.models import Upload


class Command(SheetCommand):
    help = "Imports results from a spreadsheet: all of them, or none."
    kind = Upload.Kind.RESULTS

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--dates",
            choices=[order.value for order in DateOrder],
            help="Whether the day or the month comes first in a date like 03/04/2026.",
        )
