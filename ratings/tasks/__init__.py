from ratings.tasks import replays

__all__ = ["replays"]
