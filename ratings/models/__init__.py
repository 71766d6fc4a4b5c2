from ratings.models.club_nights import ClubNight, Court, Seat
from ratings.models.editions import Edition, PlayerRecord
from ratings.models.settings import RatingSettings, Season, Tier
from ratings.models.tunings import Tuning

__all__ = [
    "ClubNight",
    "Court",
    "Edition",
    "PlayerRecord",
    "RatingSettings",
    "Season",
    "Seat",
    "Tier",
    "Tuning",
]
