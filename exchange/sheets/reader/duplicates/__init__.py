"""Recognises the rows and names that a league already has, so that nothing is added twice."""
