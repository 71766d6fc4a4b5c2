"""The life of an `Import` row: hidden while it is written, then published or thrown away."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.contrib.auth.models import User
from django.db import IntegrityError, connection, models, transaction
from django.utils import timezone

from core.errors import Conflict, Refusal
from tournaments.models import Import, League, Match, Participation, Player
from tournaments.services.editing import Edit
from tournaments.services.leagues import remove_discipline

ROWS_DELETED_AT_ONCE = 500


@contextmanager
def hidden_import(
    league: League, user: User | None, file_name: str, waiting: Callable[[], None]
) -> Iterator[Import]:
    """An import to write under. Unless the block publishes it, nothing of it stays.

    A league's imports take turns, so that each can tell which of its rows are new.
    """
    while not (batch := _start(league, user, file_name)):
        waiting()
        time.sleep(0.5)
    try:
        _clear(league.imports.all(), between_steps=lambda: _beat(batch))
        yield batch
    except IntegrityError as error:
        raise Conflict("The league changed while the import ran. Try again.") from error
    finally:
        _under_way(league.imports.filter(pk=batch.pk)).update(is_discarded=True)
        _clear(league.imports.filter(pk=batch.pk))


@contextmanager
def short_write(batch: Import) -> Iterator[None]:
    """One transaction of an import's rows."""
    with _giving_way(), transaction.atomic():
        _lock(batch.league)
        _beat(batch)
        yield


def publish(batch: Import) -> None:
    _beat(batch)
    batch.is_published = True
    batch.save(update_fields=["is_published", "summary", "starting_ratings"])


def touch_histories(edit: Edit, batch: Import) -> None:
    """Have ratings follow, from the import's earliest rated match in each discipline."""
    for discipline in batch.league.disciplines.all():
        matches = Match.with_unpublished.filter(discipline=discipline, batch=batch)
        if first := matches.filter(is_rated=True).oldest_first().first():
            edit.touch_history(discipline, first.point)


def clear_discarded_imports() -> None:
    _discard_abandoned(Import.objects.all())
    _clear(Import.objects.all())


def release_players_in_use(batch: Import) -> None:
    """Keep the players whom the league has come to need, whatever becomes of their import."""
    players = Player.with_unpublished.filter(batch=batch)
    for use in ("user", "claims", "starting_ratings"):
        players.filter(**{f"{use}__isnull": False}).update(batch=None)
    for relation in Player._meta.related_objects:
        protects = relation.on_delete in (models.PROTECT, models.RESTRICT)
        if protects and relation.related_model is not Participation:
            players.filter(**{f"{relation.name}__isnull": False}).update(batch=None)


def _start(league: League, user: User | None, file_name: str) -> Import | None:
    with transaction.atomic():
        _lock(league)
        _discard_abandoned(league.imports.all())
        if _under_way(league.imports.all()).exists():
            return None
        return league.imports.create(user=user, file_name=file_name)


def _lock(league: League) -> None:
    """Wait for edits, and make them wait, without having live pages refresh."""
    League.objects.select_for_update(no_key=True).get(pk=league.pk)


def _under_way(imports: models.QuerySet[Import]) -> models.QuerySet[Import]:
    return imports.filter(is_published=False, is_discarded=False)


def _beat(batch: Import) -> None:
    """Show that the import is alive. In a transaction, this also keeps it from being discarded."""
    if not _under_way(Import.objects.filter(pk=batch.pk)).update(heartbeat_at=timezone.now()):
        raise Conflict("The import stalled and was given up. Nothing was imported. Try again.")


def _discard_abandoned(imports: models.QuerySet[Import]) -> None:
    silent_since = timezone.now() - settings.JOB_STALE_AFTER
    _under_way(imports).filter(heartbeat_at__lt=silent_since).update(is_discarded=True)


def _clear(
    imports: models.QuerySet[Import], between_steps: Callable[[], None] = lambda: None
) -> None:
    for batch in imports.filter(is_discarded=True).select_related("league"):
        _delete(batch.league, Match.with_unpublished.filter(batch=batch), between_steps)
        release_players_in_use(batch)
        _delete(
            batch.league,
            Player.with_unpublished.filter(batch=batch, participations=None),
            between_steps,
        )
        _remove_empty_disciplines(batch)
        batch.delete()


def _delete(
    league: League, rows: models.QuerySet[models.Model], between_steps: Callable[[], None]
) -> None:
    while chosen := list(rows.values_list("pk", flat=True)[:ROWS_DELETED_AT_ONCE]):
        with _giving_way(), transaction.atomic():
            _lock(league)
            rows.filter(pk__in=chosen).delete()
        between_steps()


def _remove_empty_disciplines(batch: Import) -> None:
    for discipline in batch.added_disciplines.filter(starting_ratings=None, matches=None):
        # One that has been put to another use refuses, and stays.
        with suppress(Refusal):
            remove_discipline(discipline, batch.user)


@contextmanager
def _giving_way() -> Iterator[None]:
    """SQLite's waiting writers only look for the lock now and then, so leave it free at times."""
    start = time.monotonic()
    yield
    if connection.vendor == "sqlite":
        time.sleep(min(time.monotonic() - start, 1) / 4)
