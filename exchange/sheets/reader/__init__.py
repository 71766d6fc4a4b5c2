"""Spreadsheets as people keep them: CSV, TSV, XLSX, ODS and pasted cells."""
