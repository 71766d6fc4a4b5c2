from ratings.tasks import replays, tunings

__all__ = ["replays", "tunings"]
