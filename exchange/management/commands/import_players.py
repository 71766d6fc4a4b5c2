from exchange.management.sheets import SheetCommand
from exchange.models import Upload


class Command(SheetCommand):
    help = "Imports players from a spreadsheet, with any starting elo, mu and sigma."
    kind = Upload.Kind.PLAYERS
