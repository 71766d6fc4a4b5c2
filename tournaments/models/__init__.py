from tournaments.models.entrants import Entrant, EntrantPlayer, RemovedEntrant, RemovedEntrantPlayer
from tournaments.models.fixture_matches import FixtureMatch
from tournaments.models.fixtures import Fixture, Report
from tournaments.models.tournaments import Stage, Tournament, TournamentCourt

__all__ = [
    "Entrant",
    "EntrantPlayer",
    "Fixture",
    "FixtureMatch",
    "RemovedEntrant",
    "RemovedEntrantPlayer",
    "Report",
    "Stage",
    "Tournament",
    "TournamentCourt",
]
