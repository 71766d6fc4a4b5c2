import re
from datetime import UTC, datetime, timedelta
from html import unescape

from django.utils.html import strip_tags

from leagues.models import Player
from leagues.rules.results import Participant, Result, Side


def day(number):
    """Noon on a day of 2024, counted from 1 January."""
    return datetime(2024, 1, 1, 12, tzinfo=UTC) + timedelta(days=number - 1)


def player(name):
    return Player.objects.get(name=name)


def team(place, **weights):
    return Side(tuple(Participant(name, weight) for name, weight in weights.items()), place)


def beats(winner, loser):
    return Result((Side.of(winner, place=1), Side.of(loser, place=2)))


def words(response):
    """The text of a page, with single spaces."""
    assert response.status_code == 200
    return re.sub(r"\s+", " ", unescape(strip_tags(response.text.replace("><", "> <"))))


def table(response):
    """A leaderboard page's ranks, names and rounded ratings."""
    lines = response.context["lines"]
    return [(each.standing.rank, each.player.name, round(each.standing.rating)) for each in lines]
