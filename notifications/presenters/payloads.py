"""The `data` of a webhook's message."""

from collections import Counter
from typing import Any

from leagues.api.matches import MatchOut
from leagues.models import Activity, Match
from leagues.presenters.activity import word_activity
from notifications.models import BATCH, TEST, Delivery
from notifications.services.outbox import activity_in


def data_of(delivery: Delivery) -> dict[str, Any] | None:
    about = {"league": delivery.league.slug}
    if delivery.type == TEST:
        return about
    if delivery.type == BATCH:
        return about | {"counts": Counter(activity_in(delivery).values_list("code", flat=True))}
    entry = activity_in(delivery).select_related("actor", "player").first()
    return about | _activity(entry) if entry else None


def _activity(entry: Activity) -> dict[str, Any]:
    match = Match.objects.filter(activity=entry).with_players().first()
    return {
        "text": word_activity(entry),
        "actor": entry.actor and entry.actor.get_username(),
        "match": match and MatchOut.from_orm(match).model_dump(),
        "player": entry.player and {"id": entry.player.pk, "name": entry.player.name},
        "tournament": entry.values.get("tournament_id"),
        "fixture": entry.values.get("fixture_id"),
        "before": entry.before,
        "after": entry.after,
    }
