"""Finds the header row, and which column holds each field. The spellings are in `patterns`."""
