"""Sends what is in the outbox. Each request has a thread, so that no channel waits for another."""

import logging
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Any

from django.utils import timezone

from core.messages import gettext as _
from notifications.models import Delivery
from notifications.presenters.chat import lines_of
from notifications.presenters.payloads import data_of
from notifications.services import sending
from notifications.services.channels import is_sponsored, switch_off
from notifications.transports.base import Attempt, Verdict
from notifications.transports.registry import TRANSPORTS

logger = logging.getLogger(__name__)

MOST_AT_ONCE = 100
SECONDS_BETWEEN_LOOKS = 1


def send_due() -> None:
    """Send until nothing is due. Only this thread uses the database."""
    under_way: dict[Future[Attempt], Delivery] = {}
    with ThreadPoolExecutor(MOST_AT_ONCE) as threads:
        while True:
            busy = [delivery.channel_id for delivery in under_way.values()]
            for channel_id in sending.channels_with_mail(busy)[: MOST_AT_ONCE - len(busy)]:
                if message := _next_message(channel_id):
                    delivery, content = message
                    transport = TRANSPORTS[delivery.channel.kind]
                    under_way[threads.submit(transport.send, delivery, content)] = delivery
            if not under_way:
                return
            for done in wait(under_way, SECONDS_BETWEEN_LOOKS, FIRST_COMPLETED).done:
                error = done.exception()
                sending.note_attempt(under_way.pop(done), _fault(error) if error else done.result())


def _next_message(channel_id: int) -> tuple[Delivery, Any] | None:
    """Claim and write a channel's next message, dropping those with nothing left to tell."""
    while delivery := sending.claim_next(channel_id):
        channel = delivery.channel
        if not is_sponsored(channel):
            switch_off(channel, _("Whoever set it up is no longer an organiser."))
            return None
        try:
            with timezone.override(channel.league.tzinfo):
                content = data_of(delivery) if channel.is_webhook else lines_of(delivery)
        except Exception as error:
            sending.note_attempt(delivery, _fault(error))
            return None
        if content:
            return delivery, content
        sending.drop(delivery)
    return None


def _fault(error: BaseException) -> Attempt:
    """Count a fault of ours as an attempt, or its message would hold up the rest for ever."""
    logger.error("A message could not be sent", exc_info=error)
    return Attempt(Verdict.TRY_AGAIN, _("Something went wrong in Tiltyard."))
