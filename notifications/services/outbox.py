"""Putting messages in the outbox, in the transaction of the change that they tell of."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, time, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from core.bulk import delete_in_steps
from exchange.activity import ImportActivity
from leagues.activity import LeagueActivity
from leagues.models import Activity, League
from notifications.models import BATCH, WEEKLY_RANKING, Channel, Delivery, Topic
from tournaments.activity import TournamentActivity

# A change that logs more than this many activities is told in one message.
MOST_TOLD_SINGLY = 50
RANKING_TIME = time(9)
LOG_KEPT_FOR = timedelta(days=30)

# Each of these stands for everything else that its change logged.
IMPORTS = (
    ImportActivity.FILE_IMPORTED,
    ImportActivity.IMPORT_UNDONE,
    ImportActivity.LEAGUE_IMPORTED,
    ImportActivity.TOURNAMENT_IMPORTED,
)
TOPICS_OF: dict[str, set[str]] = {
    TournamentActivity.FIXTURE_CALLED: {Topic.CALLS},
    LeagueActivity.MATCH_RECORDED: {Topic.RESULTS, Topic.UPSETS},
    LeagueActivity.MATCH_CORRECTED: {Topic.RESULTS},
    LeagueActivity.MATCH_VOIDED: {Topic.RESULTS},
    LeagueActivity.MATCH_RESTORED: {Topic.RESULTS},
    TournamentActivity.TOURNAMENT_FINISHED: {Topic.PODIUMS},
}


class Logged(NamedTuple):
    pk: int
    code: str


def post_new_activity(league: League) -> None:
    """Queue what a league's channels have yet to hear of. Call it as an edit ends."""
    channels = list(league.channels.filter(stopped_because=""))
    if not channels:
        return
    heard = min(channel.last_activity_id for channel in channels)
    rows = _real_activity(league).filter(pk__gt=heard)
    logged = [Logged(*row) for row in rows.values_list("pk", "code")]
    if not logged:
        return
    Delivery.objects.bulk_create(
        Delivery(channel=channel, type=type, first_activity_id=first, last_activity_id=last)
        for channel in channels
        for type, first, last in _messages(channel, logged)
    )
    league.channels.filter(last_activity_id__lt=logged[-1].pk).update(
        last_activity_id=logged[-1].pk
    )


def activity_in(delivery: Delivery) -> QuerySet[Activity]:
    span = delivery.first_activity_id, delivery.last_activity_id
    rows = _real_activity(delivery.league).filter(pk__range=span)
    return rows if delivery.type == BATCH else rows.filter(code=delivery.type)


def next_ranking_at(league: League) -> datetime:
    """Give the next Monday morning, by the league's clocks."""
    now = timezone.localtime(timezone=league.tzinfo)
    this_week = datetime.combine(now - timedelta(now.weekday()), RANKING_TIME, league.tzinfo)
    return (this_week if this_week > now else this_week + timedelta(weeks=1)).astimezone(UTC)


def post_weekly_rankings() -> None:
    due = Channel.objects.filter(stopped_because="", ranking_due_at__lte=timezone.now())
    for channel in due.select_related("league"):
        with transaction.atomic():
            is_ours = due.filter(pk=channel.pk).update(
                ranking_due_at=next_ranking_at(channel.league)
            )
            if is_ours and Topic.RANKING in channel.topics:
                channel.deliveries.create(type=WEEKLY_RANKING)


def forget_old_deliveries() -> None:
    delete_in_steps(Delivery.objects.filter(created_at__lt=timezone.now() - LOG_KEPT_FOR))


def _real_activity(league: League) -> QuerySet[Activity]:
    return league.activity.exclude(match__discipline__is_simulated=True).order_by("pk")


def _messages(channel: Channel, logged: Sequence[Logged]) -> Iterator[tuple[str, int, int]]:
    """Yield the type of each message, with the first and the last activity that it tells of."""
    logged = [each for each in logged if each.pk > channel.last_activity_id]
    logged = [each for each in logged if each.code in IMPORTS] or logged
    if not channel.is_webhook:
        by_code = defaultdict(list)
        for pk, code in logged:
            if TOPICS_OF.get(code, set()).intersection(channel.topics):
                by_code[code].append(pk)
        yield from ((code, pks[0], pks[-1]) for code, pks in by_code.items())
    elif len(logged) > MOST_TOLD_SINGLY:
        yield BATCH, logged[0].pk, logged[-1].pk
    else:
        yield from ((code, pk, pk) for pk, code in logged)
