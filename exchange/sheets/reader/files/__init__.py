"""Turns each kind of file into a table: delimited text, XLSX and ODS."""
