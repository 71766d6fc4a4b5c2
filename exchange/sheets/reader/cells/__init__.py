"""Reads what one cell holds: a name, a date, a number, a score, a place, an ending or a round."""
