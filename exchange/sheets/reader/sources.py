"""Tells the kinds of file apart, and gives each as tables of text."""

from collections.abc import Iterable

from exchange.pgn.games import is_pgn
from exchange.pgn.table import pgn_table
from exchange.sheets.reader.delimited import delimited_table
from exchange.sheets.reader.tables import Table
from exchange.sheets.reader.workbooks import is_workbook, workbook_tables
from exchange.text import Lines


def file_tables(data: bytes, encoding: str = "") -> Iterable[Table]:
    """A workbook's sheets, or the one table of a text file. A workbook needs no `encoding`."""
    if is_workbook(data):
        return workbook_tables(data)
    lines = Lines(data, encoding)
    return [pgn_table(lines) if is_pgn(lines) else delimited_table(lines)]
