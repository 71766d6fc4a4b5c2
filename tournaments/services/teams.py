"""Who plays for an entrant: substitutes, a team's name, and two players who are merged."""

from django.contrib.auth.models import User

from core.errors import Conflict, Refusal
from core.messages import gettext as _
from core.rows import refresh
from leagues.models import Player
from leagues.rules.names import name_key, tidy_name
from leagues.services.players import players_named
from tournaments.activity import TournamentActivity
from tournaments.models import Entrant, RemovedEntrantPlayer
from tournaments.services.desk import check_free_to_join
from tournaments.services.editing import edit_tournament
from tournaments.services.seeds import reseed


def substitute(entrant: Entrant, leaving: Player, name: str, actor: User | None = None) -> None:
    """Put a player in another's place. Matches that were played keep those who played them."""
    name = tidy_name(name)
    with edit_tournament(entrant.tournament, actor) as edit:
        refresh(entrant)
        tournament = edit.tournament
        is_roster = tournament.discipline.is_simulated
        joining = players_named(tournament.league, [name], is_roster=is_roster)[name]
        if leaving not in entrant.players:
            raise Conflict(
                _("%(player)s is not playing for %(entrant)s.")
                % {"player": leaving, "entrant": entrant},
                field="leaving",
            )
        elsewhere = tournament.members.filter(player=joining).exclude(entrant=entrant)
        if joining in entrant.players or elsewhere.exists():
            raise Refusal(_("%(player)s is entered already.") % {"player": joining}, field="name")
        check_free_to_join(entrant, joining)
        place = entrant.members.filter(player=leaving)
        if tournament.has_started:
            place.update(is_playing=False)
        else:
            place.delete()
        entrant.members.update_or_create(
            tournament=tournament, player=joining, defaults={"is_playing": True}
        )
        edit.log(TournamentActivity.PLAYER_SUBSTITUTED, players=[leaving.pk, joining.pk])
        if not tournament.has_started:
            reseed(tournament)
    refresh(entrant)


def rename_team(entrant: Entrant, team_name: str, actor: User | None = None) -> None:
    """Name a team. Without a name, it goes by those of its players."""
    team_name = team_name.strip() and tidy_name(team_name, field="team_name")
    with edit_tournament(entrant.tournament, actor) as edit:
        refresh(entrant)
        others = edit.tournament.entrants.exclude(pk=entrant.pk).exclude(team_name="")
        if name_key(team_name) in map(name_key, others.values_list("team_name", flat=True)):
            raise Refusal(
                _("%(name)s is entered already.") % {"name": team_name}, field="team_name"
            )
        entrant.team_name = team_name
        entrant.save(update_fields=["team_name"])
        edit.log(TournamentActivity.ENTRANT_RENAMED, entrant)


def merge_entries(keep: Player, drop: Player) -> None:
    """Give `keep` the entries of `drop`. One person cannot be two entrants of a tournament."""
    own = {member.tournament_id: member for member in keep.entries.all()}
    shared = list(drop.entries.filter(tournament__in=own).select_related("tournament"))
    if apart := [m for m in shared if m.entrant_id != own[m.tournament_id].entrant_id]:
        raise Refusal(
            _(
                "%(first)s and %(second)s are different entrants of one tournament, so "
                "they cannot be one person. Take one of them out of these first:"
            )
            % {"first": keep, "second": drop},
            details=[member.tournament.name for member in apart],
        )
    for member in shared:
        if member.is_playing:
            keep.entries.filter(entrant=member.entrant_id).update(is_playing=True)
        member.delete()
    drop.entries.update(player=keep)
    RemovedEntrantPlayer.objects.filter(player=drop).update(player=keep)
