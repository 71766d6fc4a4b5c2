"""Deleting a league: gone from sight at once, and from the database in short steps."""

from django.contrib.auth.models import User

from core.bulk import delete_in_steps
from tournaments.models import Draft, Fixture, League, Match, Player
from tournaments.models.leagues import random_token
from tournaments.services.editing import CLOSED_PREFIX, editing


def close_league(league: League, actor: User | None) -> None:
    """Shut everyone out, and free the league's address."""
    with editing(league, actor):
        league.memberships.all().delete()
        league.invitations.all().delete()
        league.players.exclude(user=None).update(user=None)
        slug = f"{CLOSED_PREFIX}{random_token()}"
        closed = {"name": "Being deleted", "slug": slug, "is_public": False}
        League.objects.filter(pk=league.pk).update(**closed)
        Draft.objects.get_or_create(league=league)  # Which hides it from the site's owner too.


def erase_league(league: League) -> None:
    delete_in_steps(league.audit_entries.all())
    delete_in_steps(Match.with_unpublished.filter(discipline__league=league))
    delete_in_steps(Fixture.objects.filter(tournament__league=league))
    for tournament in league.tournaments.all():
        tournament.delete()
    delete_in_steps(Player.with_unpublished.filter(league=league))
    league.delete()
