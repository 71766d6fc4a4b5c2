"""Tells the kinds of file apart, and gives each as tables of text."""

from collections.abc import Iterable

from tournaments.exchange.sheets.delimited import delimited_table
from tournaments.exchange.sheets.tables import Table
from tournaments.exchange.sheets.workbooks import is_workbook, workbook_tables


def file_tables(data: bytes, encoding: str = "") -> Iterable[Table]:
    """A workbook's sheets, or the one table of a text file. A workbook needs no `encoding`."""
    return workbook_tables(data) if is_workbook(data) else [delimited_table(data, encoding)]
