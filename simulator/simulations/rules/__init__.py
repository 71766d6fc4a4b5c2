"""Fixtures that are played as battles between rosters."""
