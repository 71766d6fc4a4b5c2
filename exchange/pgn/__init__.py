"""Chess games in Portable Game Notation, read as a table of results."""
