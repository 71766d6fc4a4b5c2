"""The record of who has been anonymised, by which a restore finds them in an older backup."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.backups import KEEP_FOR, backups_are_automatic
from leagues.activity import LeagueActivity
from leagues.models import Anonymisation, Player


class AnonymisedPlayer(NamedTuple):
    """The values of an `Anonymisation`, which are the same in any database."""

    at: datetime
    league_created_at: datetime
    player_id: int
    player_created_at: datetime | None


def record_anonymisation(player: Player) -> None:
    """Record this player, and each who was merged into them, whom an older backup has apart."""
    merges = player.activity.filter(code=LeagueActivity.PLAYER_MERGED).values_list(
        "before", flat=True
    )
    merged = [
        (state["id"], (text := state.get("created_at")) and datetime.fromisoformat(text))
        for state in merges
    ]
    now, own = timezone.now(), (player.pk, player.created_at)
    add_anonymisations(AnonymisedPlayer(now, player.league.created_at, *p) for p in [own, *merged])


def anonymised_players() -> set[AnonymisedPlayer]:
    rows = Anonymisation.objects.values_list(*AnonymisedPlayer._fields)
    return {AnonymisedPlayer(*row) for row in rows}


def add_anonymisations(players: Iterable[AnonymisedPlayer]) -> list[AnonymisedPlayer]:
    """Record these, and give the ones that were not recorded yet."""
    new = sorted(set(players) - anonymised_players(), key=lambda each: each.player_id)
    Anonymisation.objects.bulk_create(Anonymisation(**each._asdict()) for each in new)
    return new


def find_anonymised(anonymised: AnonymisedPlayer) -> Player | None:
    return Player.with_unpublished.filter(
        league__created_at=anonymised.league_created_at,
        pk=anonymised.player_id,
        created_at=anonymised.player_created_at,
    ).first()


def note_on_backups() -> str:
    """Say what an organiser should know of backups before anonymising a player."""
    if backups_are_automatic():
        kept = ngettext(
            "The site’s automatic backups keep the name for %(days)s more day, and any that its "
            "owner has saved keep it for good.",
            "The site’s automatic backups keep the name for %(days)s more days, and any that its "
            "owner has saved keep it for good.",
            KEEP_FOR.days,
        ) % {"days": KEEP_FOR.days}
    else:
        kept = _("Any backups that the site’s owner has made keep the name.")
    restoring = _("If one is restored over this site, the player is anonymised again.")
    return f"{kept} {restoring}"
