"""The rules of every format, as pure functions on plain data."""
