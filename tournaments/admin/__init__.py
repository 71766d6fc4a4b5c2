from tournaments.admin import leagues, matches, players, tournaments

__all__ = ["leagues", "matches", "players", "tournaments"]
