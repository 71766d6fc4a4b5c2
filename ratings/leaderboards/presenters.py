"""A leaderboard as another site embeds it."""

from collections.abc import Mapping

from django.urls import reverse
from django.utils.translation import gettext as _

from leagues.models import Discipline
from tournaments.hooks import Embed

# In pixels: a leaderboard's heading and foot, each of its rows, and the demo's badge.
FRAME_HEIGHT, ROW_HEIGHT, DEMO_BADGE_HEIGHT = 140, 56, 44


def leaderboard_embed(discipline: Discipline, rows: int, query: Mapping[str, str]) -> Embed:
    league = discipline.league
    path = reverse(
        "leaderboard_embed",
        args=[league.slug],
        query={"discipline": discipline.slug, "rows": rows, **query},
    )
    frame = FRAME_HEIGHT + (DEMO_BADGE_HEIGHT if league.is_demo else 0)
    return Embed(path, _("%(league)s ranking") % {"league": league}, frame + ROW_HEIGHT * rows)
