"""A league that stays out of sight while it is written, and then appears whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from core.bulk import yield_write_lock
from core.errors import Conflict
from core.vanished import Vanished
from leagues.models import Draft, League
from leagues.models.leagues import random_token
from leagues.services.deletion import erase_league
from leagues.services.editing import Edit, edit_league

ABANDONED_AFTER = timedelta(minutes=5)
GIVEN_UP = "The import stalled and was given up. Nothing was imported. Try again."


@contextmanager
def draft_league(wanted: League) -> Iterator[League]:
    """A private league at an address that nobody knows. Unless it is published, it is erased."""
    with transaction.atomic():
        league = League.objects.create(
            name="Being imported",
            slug=f"arriving-{random_token()}",
            is_public=False,
            time_zone=wanted.time_zone,
            offer_trueskill=wanted.offer_trueskill,
        )
        draft = Draft.objects.create(league=league)
    try:
        yield league
    finally:
        if Draft.objects.filter(pk=draft.pk).update(heartbeat_at=None):
            erase_league(league)


@contextmanager
def step(league: League) -> Iterator[Edit]:
    """One short transaction of a draft's rows."""
    try:
        with yield_write_lock(), edit_league(league) as edit:
            alive = Draft.objects.filter(league=league).exclude(heartbeat_at=None)
            if not alive.update(heartbeat_at=timezone.now()):
                raise Conflict(GIVEN_UP)
            yield edit
    except Vanished as erased:
        raise Conflict(GIVEN_UP) from erased


def publish(league: League, wanted: League) -> None:
    """Call it in the last step."""
    shown = ["name", "slug", "description", "is_public", "is_demo"]
    for name in shown:
        setattr(league, name, getattr(wanted, name))
    try:
        league.save(update_fields=shown)
    except IntegrityError as error:
        raise Conflict("Another league has just taken this address.", field="slug") from error
    Draft.objects.filter(league=league).delete()


def erase_abandoned_drafts() -> None:
    silent = Draft.objects.filter(heartbeat_at__lt=timezone.now() - ABANDONED_AFTER)
    if silent.exists():  # Looking first spares SQLite's one writer.
        silent.update(heartbeat_at=None)
    for league in League.objects.filter(draft__isnull=False, draft__heartbeat_at=None):
        erase_league(league)
