"""Undoing an import as a whole."""

from django.contrib.auth.models import User

from core.errors import Conflict
from tournaments.models import Import, Participation, Player
from tournaments.services.editing import Edit, editing
from tournaments.services.sheets.batches import release_players_in_use, touch_histories
from tournaments.services.sheets.players import replace_starting_ratings, starting_ratings


def undo_import(batch: Import, actor: User | None) -> None:
    """Hide everything that it brought, at once. `clear_discarded_imports` deletes the rows."""
    _hand_over_players(batch)
    with editing(batch.league, actor) as edit:
        published = Import.objects.filter(pk=batch.pk, is_published=True)
        if not published.update(is_published=False, is_discarded=True):
            raise Conflict("This import has already been undone.")
        touch_histories(edit, batch)
        _restore_starting_ratings(edit, batch)
        release_players_in_use(batch)
        edit.log(f"undid the import of {batch.summary}", before={"file": batch.file_name})


def _hand_over_players(batch: Import) -> None:
    """A player whom another import also has belongs to that one from now on."""
    players = Player.with_unpublished.filter(batch=batch)
    for other in batch.league.imports.filter(is_discarded=False).exclude(pk=batch.pk):
        theirs = Participation.objects.filter(match__batch=other, player__batch=batch)
        # Looking comes apart from writing, because it may be slow.
        for pk in set(theirs.values_list("player_id", flat=True).distinct()):
            players.filter(pk=pk).update(batch=other)


def _restore_starting_ratings(edit: Edit, batch: Import) -> None:
    """A rating that has been set again since then stays."""
    changed = {discipline_id for discipline_id, *_ in batch.starting_ratings}
    for discipline in batch.league.disciplines.filter(pk__in=changed):
        now = starting_ratings(discipline)
        restored = {
            pk: before for _, pk, before, after in batch.starting_ratings if now.get(pk) == after
        }
        replace_starting_ratings(edit, discipline, restored)
