from argparse import ArgumentParser

from exchange.management.sheets import SheetCommand
from exchange.models import Upload
from exchange.sheets.reader.cells.dates import DateOrder
from exchange.sheets.services.changed_rows import ChangedRowAction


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
        parser.add_argument(
            "--changed",
            choices=[answer.value for answer in ChangedRowAction],
            help="Whether rows that differ from imported matches correct them, or are new matches.",
        )
        parser.add_argument(
            "--lowest-wins",
            action="store_true",
            help="The lowest score wins, as in golf, in each discipline that this import creates.",
        )
