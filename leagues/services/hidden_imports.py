"""The hidden write of an import's matches and players, into a league that is in use."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.contrib.auth.models import User
from django.db import IntegrityError, models, transaction

from core.bulk import in_steps
from core.errors import Conflict, Refusal
from core.messages import gettext as _
from leagues.models import Import, League, Match, Participation, Player
from leagues.services.editing import Edit
from leagues.services.hidden_writes import beat, discard, discard_abandoned, lock_quietly
from leagues.services.leagues import remove_discipline


@contextmanager
def hidden_import(
    league: League,
    user: User | None,
    file_name: str = "",
    waiting: Callable[[], None] = lambda: None,
) -> Iterator[Import]:
    """Create an import to write under. Its rows are erased unless the block publishes it.

    A league's imports take turns, so that each can tell which of its rows are new.
    """
    while not (batch := _start(league, user, file_name)):
        waiting()
        time.sleep(0.5)
    try:
        _erase_discarded(league.imports.all(), between_steps=lambda: beat(batch))
        yield batch
    except IntegrityError as error:
        raise Conflict(_("The league changed while the import ran. Try again.")) from error
    finally:
        discard(batch)
        _erase_discarded(league.imports.filter(pk=batch.pk))


def publish_import(batch: Import) -> None:
    """Show the import's rows. Call this in the edit that has ratings follow them."""
    beat(batch)
    batch.is_published = True
    batch.save(
        update_fields=["is_published", "counts", "starting_ratings", "match_ids", "is_undated"]
    )


def sweep_imports() -> None:
    """Erase the imports that were abandoned, discarded or undone."""
    discard_abandoned(Import)
    _erase_discarded(Import.objects.all())


def touch_histories(edit: Edit, batch: Import) -> None:
    """Mark each discipline's history as changed from the import's earliest rated match."""
    for discipline in batch.league.disciplines.all():
        matches = Match.with_unpublished.filter(discipline=discipline, batch=batch)
        if first := matches.filter(is_rated=True).oldest_first().first():
            edit.touch_history(discipline, first.point)


def release_players_in_use(batch: Import) -> None:
    """Keep the players whom the league has come to need, whatever becomes of their import."""
    players = Player.with_unpublished.filter(batch=batch)
    for use in _other_uses():
        players.filter(**{f"{use}__isnull": False}).update(batch=None)


def without_other_uses(players: models.QuerySet[Player]) -> models.QuerySet[Player]:
    """Filter out the players whom anything but their matches refers to."""
    return players.filter(**{f"{use}__isnull": True for use in _other_uses()})


def _other_uses() -> Iterator[str]:
    yield from ("user", "claims", "starting_ratings")
    for relation in Player._meta.related_objects:
        protects = relation.on_delete in (models.PROTECT, models.RESTRICT)
        if protects and relation.related_model is not Participation:
            yield relation.name


def _start(league: League, user: User | None, file_name: str) -> Import | None:
    with transaction.atomic():
        lock_quietly(league)
        discard_abandoned(Import, league=league)
        if Import.under_way().filter(league=league).exists():
            return None
        return league.imports.create(user=user, file_name=file_name)


def _erase_discarded(
    imports: models.QuerySet[Import], between_steps: Callable[[], None] = lambda: None
) -> None:
    for batch in imports.filter(is_discarded=True).select_related("league"):
        for some in _rows_of(batch):
            with transaction.atomic():
                lock_quietly(batch.league)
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
