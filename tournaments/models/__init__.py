from tournaments.models.anonymisations import Anonymisation
from tournaments.models.archives import ArchiveUpload, Draft
from tournaments.models.audit import AuditEntry
from tournaments.models.entrants import Entrant, Member, RemovedEntrant, RemovedMember
from tournaments.models.fixtures import Fixture, Report
from tournaments.models.imports import Import, ReplacedResult
from tournaments.models.leagues import Discipline, Invitation, League, Membership, Role
from tournaments.models.matches import HistoryPoint, Match, Participation
from tournaments.models.players import Claim, Player, StartingRating
from tournaments.models.tournaments import Stage, Tournament
from tournaments.models.uploads import Upload

__all__ = [
    "Anonymisation",
    "ArchiveUpload",
    "AuditEntry",
    "Claim",
    "Discipline",
    "Draft",
    "Entrant",
    "Fixture",
    "HistoryPoint",
    "Import",
    "Invitation",
    "League",
    "Match",
    "Member",
    "Membership",
    "Participation",
    "Player",
    "RemovedEntrant",
    "RemovedMember",
    "ReplacedResult",
    "Report",
    "Role",
    "Stage",
    "StartingRating",
    "Tournament",
    "Upload",
]
