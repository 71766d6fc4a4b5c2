from leagues.rules.scores import read_games, write_games

__all__ = ["read_games", "write_games"]
