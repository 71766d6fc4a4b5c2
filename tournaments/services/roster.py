from tournaments.services.teams import substitute
from tournaments.services.withdrawals import withdraw

__all__ = ["substitute", "withdraw"]
