"""Taking an anonymised player out of team names and sign-ups."""

from django.utils.translation import gettext as _

from leagues.hooks import Consequences
from leagues.models import Player
from leagues.rules.mentions import Redactor
from tournaments.models import Entrant, RemovedEntrant


def consequences(player: Player, redactor: Redactor) -> Consequences:
    teams = _named_teams(player, redactor)
    lines = [_("The team “%(team)s” loses its name.") % {"team": team} for team in teams]
    return Consequences(lines, {team.team_name for team in teams})


def anonymise_entries(player: Player, redactor: Redactor) -> None:
    for team in _named_teams(player, redactor):
        Entrant.objects.filter(pk=team.pk).update(team_name="")
    RemovedEntrant.objects.filter(members__player=player).delete()
    Entrant.objects.filter(members__player=player).update(signed_up_by=None)


def _named_teams(player: Player, redactor: Redactor) -> list[Entrant]:
    teams = Entrant.objects.filter(members__player=player).exclude(team_name="")
    return [team for team in teams if redactor.hints_at(team.team_name)]
