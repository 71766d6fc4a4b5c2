"""What this app tells the rest. Each is sent inside the transaction, with the league locked.

A receiver may raise a `Refusal`, which undoes the whole change.
"""

from django.dispatch import Signal

# discipline, since: the rated history differs from this `HistoryPoint` on. Sent once for each edit.
results_changed = Signal()

# match, edit, confirmed: a match was corrected, voided or restored, other than by its fixture.
match_changed = Signal()

# keep, drop, edit: move whatever refers to `drop`, which is about to be deleted.
players_merging = Signal()

# tournament: its settings, field, pairings or results have changed, and its `revision` has risen.
tournament_changed = Signal()
