"""A tournament as version 1 of the Challonge API exports it."""
