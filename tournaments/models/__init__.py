from tournaments.models.entrants import Entrant, Member, RemovedEntrant, RemovedMember
from tournaments.models.fixtures import Fixture, Report
from tournaments.models.tournaments import Stage, Tournament

__all__ = [
    "Entrant",
    "Fixture",
    "Member",
    "RemovedEntrant",
    "RemovedMember",
    "Report",
    "Stage",
    "Tournament",
]
