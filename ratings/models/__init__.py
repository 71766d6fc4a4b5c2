from ratings.models.editions import Edition, PlayerRecord
from ratings.models.settings import RatingSettings, Season, Tier

__all__ = [
    "Edition",
    "PlayerRecord",
    "RatingSettings",
    "Season",
    "Tier",
]
