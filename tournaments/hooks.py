"""Where higher apps extend tournaments. See `core.hooks`."""

from django.dispatch import Signal

# tournament: its settings, field, pairings or results have changed, and its `revision` has risen.
# Sent inside the transaction, so a receiver may raise a `Refusal`, which undoes the whole change.
tournament_changed = Signal()

# discipline, teams -> the strength of each team of player ids, higher being better.
seeding_strengths = Signal()
