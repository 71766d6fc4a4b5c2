from ratings.models.club_nights import ClubNight, Court, Seat
from ratings.models.editions import Edition, PlayerRecord
from ratings.models.settings import RatingSettings, Season, SeasonStartingRating, Tier
from ratings.models.tunings import Tuning

__all__ = [
    "ClubNight",
    "Court",
    "Edition",
    "PlayerRecord",
    "RatingSettings",
    "Season",
    "SeasonStartingRating",
    "Seat",
    "Tier",
    "Tuning",
]
