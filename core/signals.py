"""Moments in a process's life that any app may join."""

from django.dispatch import Signal

# Before the site takes requests: compile, or load from the cache, whatever pages call.
warming_up = Signal()

# Now and then, in a worker: delete what has expired or was abandoned.
housekeeping = Signal()
