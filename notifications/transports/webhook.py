"""Signed webhooks, by https://www.standardwebhooks.com/."""

import secrets
from base64 import b64encode
from typing import Any

import standardwebhooks
from django.utils import timezone

from notifications.models import Delivery
from notifications.transports.base import Transport


def new_secret() -> str:
    return "whsec_" + b64encode(secrets.token_bytes(32)).decode()


class Webhook(Transport):
    def payload(self, delivery: Delivery, content: dict[str, Any]) -> dict[str, Any]:
        return {"type": delivery.type, "timestamp": delivery.created_at, "data": content}

    def headers(self, delivery: Delivery, body: str) -> dict[str, str]:
        name, now = str(delivery.message_id), timezone.now()
        signer = standardwebhooks.Webhook(delivery.channel.secret)
        return {
            "webhook-id": name,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": signer.sign(name, now, body),
        }
