"""The courts that a tournament is played on."""

from collections.abc import Sequence

from core.messages import Text
from core.messages import gettext as _
from leagues.models import Court, League
from tournaments.models import Fixture, Tournament, TournamentCourt


def set_courts(tournament: Tournament, courts: Sequence[Court]) -> None:
    """Give a tournament these courts, in the order in which they are to be filled."""
    if tournament.courts != list(courts):
        tournament.court_links.all().delete()
        TournamentCourt.objects.bulk_create(
            TournamentCourt(tournament=tournament, court=court) for court in courts
        )


def courts_on_offer(tournament: Tournament) -> list[Court]:
    """List the open courts of a tournament or, if it has named none, those of its league."""
    courts = tournament.courts or tournament.league.courts.all()
    return [court for court in courts if not court.is_closed]


def courts_called_to(league: League) -> dict[int, Text]:
    called = Fixture.objects.called(league).exclude(court=None)
    return {fixture.court_id or 0: described(fixture) for fixture in called}


def described(fixture: Fixture) -> Text:
    message = _("%(fixture)s of %(tournament)s")
    return message % {"fixture": fixture, "tournament": fixture.tournament}
