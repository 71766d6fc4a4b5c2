"""Where higher apps extend accounts. See `core.hooks`."""

from django.dispatch import Signal

# owner: the new owner has asked for the demo.
demo_requested = Signal()

# token -> bool: whether it is the token of an invitation that still works.
invitation_works = Signal()
