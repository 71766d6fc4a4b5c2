"""The league archive: a whole league as one JSON document."""
