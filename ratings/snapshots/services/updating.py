"""Keeping stored ratings equal to a replay of history, as cheaply as each change allows."""

import time
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

import numpy as np
from django.db import transaction
from django.db.models import Q, QuerySet

from core.bulk import delete_in_steps, insert_rows, yield_write_lock
from core.messages import gettext as _
from jobs.attempts import Progress, no_progress
from leagues.models import Discipline, HistoryPoint, Match, Participation
from leagues.services.editing import edit_league
from ratings.models import PlayerRating, RatingSnapshot
from ratings.settings.services import build_systems, settings_of
from ratings.snapshots.rules.packing import ENTRY, rows_of, shared_of, state_of, unpack_rows
from ratings.snapshots.rules.replay import Replayed, replay
from ratings.snapshots.services.history import (
    end_of_history,
    load_history,
    load_matches,
    rated_matches,
)
from ratings.systems import System

Stage = RatingSnapshot.Stage
PackedRating = tuple[int, bytes, bytes]

# Limits on what is done while the league is locked, counted in players' appearances.
MOST_APPENDED = 2000
MOST_REPLAYED_AT_ONCE = 6000
BYTES_AT_ONCE = 24_000_000


def follow_change(discipline: Discipline, since: HistoryPoint) -> bool:
    """Bring the ratings up to date, if that is quick. Call it inside an edit."""
    reached = Q(reaches_time__gt=since.played_at) | Q(
        reaches_time=since.played_at, reaches_match__gte=since.match_id
    )
    discipline.rating_snapshots.filter(reached).update(is_stale=True)
    current = current_snapshot(discipline)
    if current and _append_newest(current):
        return True
    if _is_small(discipline):
        _replay_at_once(discipline)
        return True
    if current is None:
        _begin(discipline, Stage.CURRENT, HistoryPoint.beginning(), is_stale=True)
    return False


def current_snapshot(discipline: Discipline) -> RatingSnapshot | None:
    return discipline.rating_snapshots.filter(stage=Stage.CURRENT).first()


def replay_in_steps(discipline: Discipline, progress: Progress = no_progress) -> bool:
    """Replace stale ratings, holding no lock for long. False means that they are stale again."""
    if not discipline.rating_snapshots.filter(stage=Stage.CURRENT, is_stale=True).exists():
        return True
    with edit_league(discipline.league):
        discipline.refresh_from_db(fields=["lowest_wins"])
        discipline.league.refresh_from_db()
        draft = _begin(discipline, Stage.DRAFT, end_of_history(discipline))
    replayed = replay(
        load_history(discipline, until=draft.reaches),
        build_systems(draft.parameters),
        progress=lambda done, total: progress(done, total, _("Rating the matches")),
    )
    still_wanted = discipline.rating_snapshots.filter(pk=draft.pk, stage=Stage.DRAFT)
    *earlier, last = _batches(replayed)
    for batch in earlier:
        with yield_write_lock(), transaction.atomic():
            if not still_wanted.select_for_update().exists():
                return True  # A later replay has finished first.
            _insert(draft, batch)
    # The last batch is published as it is written, so that nobody waits for it to reach the disk.
    with edit_league(discipline.league):
        if not still_wanted.update(shared=replayed.shared):
            return True
        _insert(draft, last)
        finished = still_wanted.get()
        _make_current(finished)
        return _append_newest(finished)


def finish_replay(discipline: Discipline) -> None:
    """Do here and now any replay that is waiting for a worker, as a command must."""
    while not replay_in_steps(discipline):
        pass
    delete_discarded_snapshots()


def stale_discipline_ids() -> list[int]:
    stale = RatingSnapshot.objects.filter(stage=Stage.CURRENT, is_stale=True)
    return list(stale.values_list("discipline", flat=True))


def delete_discarded_snapshots() -> None:
    for snapshot in RatingSnapshot.objects.filter(stage=Stage.DISCARDED):
        delete_in_steps(snapshot.player_ratings.all())
        RatingSnapshot.objects.filter(pk=snapshot.pk).delete()


def _is_small(discipline: Discipline) -> bool:
    """Tell whether the history, and the ratings to replace, are small enough to do at once."""
    stored = PlayerRating.objects.filter(snapshot__discipline=discipline)
    return not any(
        rows[MOST_REPLAYED_AT_ONCE:].exists()
        for rows in (discipline.starting_ratings.all(), stored)
    ) and _has_at_most(rated_matches(discipline), MOST_REPLAYED_AT_ONCE)


def _has_at_most(matches: QuerySet[Match], appearances: int) -> bool:
    # The limit stands inside as well, or the database would list every match before it counts.
    some = matches.values("pk")[:appearances]
    return not Participation.objects.filter(match__in=some)[appearances:].exists()


def _begin(
    discipline: Discipline, stage: str, reaches: HistoryPoint, **fields: bool
) -> RatingSnapshot:
    systems = settings_of(discipline).systems
    return discipline.rating_snapshots.create(
        stage=stage,
        parameters={key: system.values() for key, system in systems.items()},
        shared=shared_of({key: system.start([]) for key, system in systems.items()}),
        reaches_time=reaches.played_at,
        reaches_match=reaches.match_id,
        **fields,
    )


def _replay_at_once(discipline: Discipline) -> None:
    discipline.rating_snapshots.all().delete()
    snapshot = _begin(discipline, Stage.CURRENT, end_of_history(discipline))
    replayed = replay(load_history(discipline), build_systems(snapshot.parameters))
    _insert(snapshot, replayed.packed_ratings())
    snapshot.shared = replayed.shared
    snapshot.save(update_fields=["shared"])


def _make_current(draft: RatingSnapshot) -> None:
    draft.discipline.rating_snapshots.filter(pk__lt=draft.pk).update(stage=Stage.DISCARDED)
    draft.stage = Stage.CURRENT
    draft.save(update_fields=["stage"])


def _append_newest(snapshot: RatingSnapshot) -> bool:
    """Rate the matches that follow a snapshot's last, unless it is stale or they are too many."""
    if snapshot.is_stale:
        return False
    newest = rated_matches(snapshot.discipline, after=snapshot.reaches)
    if not _has_at_most(newest, MOST_APPENDED):
        snapshot.is_stale = True
        snapshot.save(update_fields=["is_stale"])
        return False
    past = load_matches(snapshot.discipline, newest)
    if not past.timeline.history.matches:
        return True

    ratings = snapshot.player_ratings.filter(player__in=past.player_ids.tolist())
    known = list(ratings.order_by("player_id").values_list("player_id", "row", "curve"))
    systems = build_systems(snapshot.parameters)
    rows = _newcomers(systems, len(past.player_ids))
    at = np.searchsorted(past.player_ids, [player_id for player_id, _row, _curve in known])
    rows[at] = unpack_rows(row for _id, row, _curve in known)
    replayed = replay(past, systems, {key: state_of(rows, snapshot.shared, key) for key in systems})

    # A clock, so that a revision which was rolled back is not given out again.
    snapshot.revision = max(snapshot.revision + 1, time.time_ns() // 1000)
    snapshot.shared = replayed.shared
    snapshot.reaches_time, snapshot.reaches_match = end_of_history(snapshot.discipline)
    snapshot.save(update_fields=["revision", "shared", "reaches_time", "reaches_match"])
    ratings.delete()
    _insert(snapshot, _continuing({player_id: curve for player_id, _row, curve in known}, replayed))
    return True


def _newcomers(systems: Mapping[str, System], count: int) -> np.ndarray:
    return rows_of({key: system.newcomers(count) for key, system in systems.items()}, count)


def _continuing(
    curves: Mapping[int, bytes | memoryview], replayed: Replayed
) -> Iterator[PackedRating]:
    """Append each replayed curve, less its opening entry, to the curve that was stored."""
    for player_id, row, curve in replayed.packed_ratings():
        so_far = curves.get(player_id, curve[: ENTRY.itemsize])
        yield player_id, row, b"".join([so_far, curve[ENTRY.itemsize :]])


def _insert(snapshot: RatingSnapshot, ratings: Iterable[PackedRating]) -> None:
    fields = ["player_id", "row", "curve"]
    insert_rows(PlayerRating, fields, ratings, snapshot=snapshot, revision=snapshot.revision)


def _batches(replayed: Replayed) -> list[Iterator[PackedRating]]:
    """Split a replay into batches. Read them in order, since each is packed as it is read."""
    sizes = np.diff(replayed.first_entry) * ENTRY.itemsize + replayed.rows[:1].nbytes
    counts = np.bincount(np.cumsum(sizes) // BYTES_AT_ONCE, minlength=1)
    ratings = replayed.packed_ratings()
    return [islice(ratings, count) for count in counts.tolist()]
