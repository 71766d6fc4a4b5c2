"""Importing spreadsheets into a league, undoing that, and exporting to them."""
