"""Creating a league together with its first contents, so that a failure leaves no empty league."""

from collections.abc import Iterator
from contextlib import contextmanager

from leagues.models import League
from leagues.services.hidden_leagues import hidden_league, publish_league
from leagues.services.hidden_writes import short_write
from leagues.services.leagues import FIRST_DISCIPLINE, add_discipline, league_to_be, name_from_slug


@contextmanager
def new_league(
    slug: str, *, public: bool, discipline: str | None = None, lowest_wins: bool = False
) -> Iterator[League]:
    """Give the block a hidden league to fill, which gets its name and address when it ends."""
    wanted = league_to_be(slug)
    wanted.is_public = public
    with hidden_league(wanted) as league:
        name = name_from_slug(discipline) if discipline else FIRST_DISCIPLINE
        add_discipline(league, name, lowest_wins=lowest_wins)
        yield league
        with short_write(league.hidden):
            publish_league(league, wanted)
