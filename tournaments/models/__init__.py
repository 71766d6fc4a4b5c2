from tournaments.models.audit import AuditEntry
from tournaments.models.imports import Import
from tournaments.models.leagues import Discipline, Invitation, League, Membership, Role
from tournaments.models.matches import HistoryPoint, Match, Participation
from tournaments.models.players import Claim, Player, StartingRating
from tournaments.models.uploads import Upload

__all__ = [
    "AuditEntry",
    "Claim",
    "Discipline",
    "HistoryPoint",
    "Import",
    "Invitation",
    "League",
    "Match",
    "Membership",
    "Participation",
    "Player",
    "Role",
    "StartingRating",
    "Upload",
]
