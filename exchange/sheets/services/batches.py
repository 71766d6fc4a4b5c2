"""The life of an `Import` row: hidden while it is written, then published or thrown away."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.contrib.auth.models import User
from django.db import IntegrityError, models, transaction
from django.utils import timezone

from core.bulk import in_steps, yield_write_lock
from core.errors import Conflict, Refusal
from leagues.models import Draft, Import, League, Match, Participation, Player
from leagues.services.editing import Edit
from leagues.services.leagues import remove_discipline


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
    with yield_write_lock(), transaction.atomic():
        _lock(batch.league)
        _beat(batch)
        yield


def publish(batch: Import) -> None:
    _beat(batch)
    batch.is_published = True
    batch.save(
        update_fields=["is_published", "counts", "starting_ratings", "match_ids", "is_undated"]
    )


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
    for use in _other_uses():
        players.filter(**{f"{use}__isnull": False}).update(batch=None)


def without_other_uses(players: models.QuerySet[Player]) -> models.QuerySet[Player]:
    """Those whom the league needs for nothing, unless it is their matches."""
    return players.filter(**{f"{use}__isnull": True for use in _other_uses()})


def _other_uses() -> Iterator[str]:
    yield from ("user", "claims", "starting_ratings")
    for relation in Player._meta.related_objects:
        protects = relation.on_delete in (models.PROTECT, models.RESTRICT)
        if protects and relation.related_model is not Participation:
            yield relation.name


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
    # A league that is being created for this import is given up likewise, if it falls silent.
    drafts = Draft.objects.filter(league_id=batch.league_id).exclude(heartbeat_at=None)
    drafts.update(heartbeat_at=timezone.now())


def _discard_abandoned(imports: models.QuerySet[Import]) -> None:
    silent_since = timezone.now() - settings.JOB_STALE_AFTER
    _under_way(imports).filter(heartbeat_at__lt=silent_since).update(is_discarded=True)


def _clear(
    imports: models.QuerySet[Import], between_steps: Callable[[], None] = lambda: None
) -> None:
    for batch in imports.filter(is_discarded=True).select_related("league"):
        for some in _rows_of(batch):
            with transaction.atomic():
                _lock(batch.league)
                some.delete()
            between_steps()
        _remove_empty_disciplines(batch)
        batch.delete()


def _rows_of(batch: Import) -> Iterator[models.QuerySet[Match] | models.QuerySet[Player]]:
    yield from in_steps(Match.with_unpublished.filter(batch=batch))
    release_players_in_use(batch)
    yield from in_steps(Player.with_unpublished.filter(batch=batch, participations=None))


def _remove_empty_disciplines(batch: Import) -> None:
    for discipline in batch.added_disciplines.filter(starting_ratings=None, matches=None):
        # One that has been put to another use refuses, and stays.
        with suppress(Refusal):
            remove_discipline(discipline, batch.user)
