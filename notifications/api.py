"""The API's routes for webhooks."""

from datetime import datetime

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Field, Router, Schema, Status
from ninja.pagination import paginate

from accounts.authentication import account_of
from leagues.access import fetch
from leagues.api.bodies import Body
from leagues.api.leagues import league_at
from leagues.models import Role
from notifications.models import Channel
from notifications.services import channels

router = Router(tags=["Webhooks"])

WEBHOOKS = Channel.objects.filter(kind=Channel.Kind.WEBHOOK).select_related("league")


class WebhookIn(Body):
    url: str


class WebhookOut(Schema):
    id: int
    url: str
    active: bool = Field(alias="is_on")
    created_at: datetime


class NewWebhookOut(WebhookOut):
    secret: str = Field(description="For checking signatures. It is not given again.")


@router.get("/leagues/{slug}/webhooks", response=list[WebhookOut])
@paginate
def list_webhooks(request: HttpRequest, slug: str) -> QuerySet[Channel]:
    return WEBHOOKS.filter(league=league_at(request, slug, Role.ORGANISER))


@router.post("/leagues/{slug}/webhooks", response={201: NewWebhookOut})
def add_webhook(request: HttpRequest, slug: str, body: WebhookIn) -> Status[Channel]:
    """Send all of the league's activity to an address, as Standard Webhooks."""
    league, actor = league_at(request, slug, Role.ORGANISER), account_of(request)
    return Status(201, channels.add_channel(league, Channel.Kind.WEBHOOK, body.url, actor))


@router.delete("/webhooks/{int:webhook_id}", response={204: None})
def remove_webhook(request: HttpRequest, webhook_id: int) -> Status[None]:
    webhook = fetch(request, WEBHOOKS, Role.ORGANISER, pk=webhook_id)
    channels.remove_channel(webhook, account_of(request))
    return Status(204, None)
