from exchange.sheets.reader.cells.dates import DateOrder, date_order, read_date

__all__ = ["DateOrder", "date_order", "read_date"]
