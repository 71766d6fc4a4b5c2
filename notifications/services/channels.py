"""Adding a league's webhooks and chats, and looking after them."""

from collections.abc import Collection
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Max
from django.utils import timezone

from core.errors import Conflict, Refusal
from core.messages import Text
from core.messages import gettext as _
from core.rows import refresh
from leagues.models import League, Role
from leagues.services.editing import edit_league
from notifications.activity import ChannelActivity
from notifications.models import MAX_URL_LENGTH, TEST, Channel, Delivery, Topic
from notifications.outbound import check_url
from notifications.services.outbox import next_ranking_at
from notifications.transports.webhook import new_secret

MAX_CHANNELS = 10


def add_channel(
    league: League,
    kind: str,
    url: str,
    actor: User,
    *,
    topics: Collection[str] = (),
    chat_id: str = "",
    with_test: bool = False,
) -> Channel:
    """Add a channel, which hears of what happens from now on."""
    if len(url := url.strip()) > MAX_URL_LENGTH:
        message = _("An address has at most %(count)s characters.")
        raise Refusal(message % {"count": MAX_URL_LENGTH}, field="url")
    check_url(url)
    channel = Channel(league=league, kind=kind, url=url, chat_id=chat_id, sponsor=actor)
    channel.secret = new_secret() if channel.is_webhook else ""
    channel.topics = [topic for topic in Topic.values if topic in topics]
    with edit_league(league, actor) as edit:
        if league.channels.count() >= MAX_CHANNELS:
            raise Refusal(_("A league has at most %(count)s channels.") % {"count": MAX_CHANNELS})
        if not channel.is_webhook and league.channels.filter(url=url, chat_id=chat_id).exists():
            raise Refusal(_("The league posts to that chat already."), field="url")
        edit.log(ChannelActivity.ADDED, after=_for_the_log(channel))
        _begin_now(channel)
        if with_test:
            send_test(channel)
    return channel


def choose_topics(channel: Channel, topics: Collection[str], actor: User) -> None:
    with edit_league(channel.league, actor) as edit:
        refresh(channel)
        before = _for_the_log(channel)
        channel.topics = [topic for topic in Topic.values if topic in topics]
        channel.save(update_fields=["topics"])
        edit.log(ChannelActivity.CHANGED, before=before, after=_for_the_log(channel))


def switch_on(channel: Channel, actor: User) -> None:
    """Let a channel hear of what happens from now on, for as long as `actor` organises."""
    with edit_league(channel.league, actor) as edit:
        refresh(channel)
        if not channel.is_on:
            edit.log(ChannelActivity.STARTED, after=_for_the_log(channel))
            channel.stopped_because, channel.sponsor = "", actor
            _begin_now(channel)


def switch_off(channel: Channel, reason: Text, actor: User | None = None) -> None:
    """Stop a channel, and give up on the messages that wait for it."""
    with edit_league(channel.league, actor) as edit:
        if Channel.objects.filter(pk=channel.pk, stopped_because="").update(stopped_because=reason):
            waiting = channel.deliveries.filter(state=Delivery.State.WAITING)
            waiting.update(state=Delivery.State.FAILED, remark=reason)
            edit.log(ChannelActivity.STOPPED, after=_for_the_log(channel))


def remove_channel(channel: Channel, actor: User) -> None:
    with edit_league(channel.league, actor) as edit:
        refresh(channel)
        edit.log(ChannelActivity.REMOVED, before=_for_the_log(channel))
        channel.delete()


def is_sponsored(channel: Channel) -> bool:
    """Say whether whoever chose where a channel leads may still read all that it is sent."""
    sponsor, members = channel.sponsor, channel.league.memberships
    if sponsor is None or not sponsor.is_active:
        return False
    return sponsor.is_superuser or members.filter(user=sponsor, role=Role.ORGANISER).exists()


def send_test(channel: Channel) -> None:
    with edit_league(channel.league):
        _check_on(channel)
        untried = channel.deliveries.filter(type=TEST, state=Delivery.State.WAITING, attempts=0)
        if not untried.exists():
            channel.deliveries.create(type=TEST)


def redeliver(delivery: Delivery) -> None:
    """Send a message again at once, under the same id, and with all its retries."""
    with edit_league(delivery.league):
        _check_on(delivery.channel)
        Delivery.objects.filter(pk=delivery.pk).update(
            state=Delivery.State.WAITING, attempts=0, remark="", due_at=timezone.now()
        )


def _check_on(channel: Channel) -> None:
    refresh(channel)
    if not channel.is_on:
        raise Conflict(_("This channel is off. Switch it on first."))


def _begin_now(channel: Channel) -> None:
    channel.last_activity_id = channel.league.activity.aggregate(last=Max("pk"))["last"]
    channel.ranking_due_at, channel.free_at = next_ranking_at(channel.league), timezone.now()
    channel.save()


def _for_the_log(channel: Channel) -> dict[str, Any]:
    topics = {} if channel.is_webhook else {"topics": channel.topics}
    return {"service": channel.kind, "host": channel.host, **topics}
