"""The odds of a tournament, from its facts and its entrants' strengths."""
