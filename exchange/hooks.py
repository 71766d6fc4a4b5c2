"""Where higher apps extend imports and exports. See `core.hooks`."""

from django.dispatch import Signal

# -> a list of `Section`: the app's own facts in a league's archive.
archive_sections = Signal()
