"""The rules of a battle and the ways to look at its futures."""
