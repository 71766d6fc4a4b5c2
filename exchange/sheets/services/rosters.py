from exchange.sheets.services.player_names import NamesInFile
from exchange.sheets.services.player_names import add_players as enrol

__all__ = ["NamesInFile", "enrol"]
